#include "harness/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ostream>

#include "harness/elements.hpp"

namespace conformance {
namespace {

std::string spell(Value value) {
  std::array<char, 40> text{};
  return {text.data(),
          static_cast<size_t>(std::snprintf(text.data(), text.size(), "%.21Lg", value))};
}

Verdict mismatch(size_t index, Value found, Value wanted, Value slack) {
  return {"element " + std::to_string(index) + " is " + spell(found) + ", not " + spell(wanted) +
          (slack > 0 ? " within " + spell(slack) : "")};
}

// Rounding is monotonic, so the ends of the interval settle overflow and narrower outputs too.
bool acceptable(Value found, Value exact, Value slack, Dtype result, Dtype output) {
  if (result == output && identical(found, exact)) return true;
  const auto stored = [&](Value value) { return cast(round_to(result, value), result, output); };
  if (identical(found, stored(exact))) return true;
  if (!(slack > 0)) return false;
  if (result == output && std::isfinite(found)) return std::fabs(found - exact) <= slack;
  return stored(exact - slack) <= found && found <= stored(exact + slack);
}

Verdict unchanged(const Array& z, const Bytes& before, const Bytes& after) {
  if (before == after) return {};
  const auto changed = std::mismatch(before.begin(), before.end(), after.begin()).first;
  const int64_t distance = changed - before.begin() - z.position(z.layout().offset);
  return {"a stray write at byte " + std::to_string(distance) + " from the output's buffer"};
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Verdict& verdict) {
  return stream << (verdict ? "as expected" : verdict.fault);
}

Verdict writes(const Array& z, const Expected& expected, const Action& action) {
  Bytes before = z.memory();
  if (action() != ND4J_OK) return {std::string("refused: ") + nd4j_last_error()};
  const Bytes after = z.memory();

  const std::vector<int64_t> sources = c_order(expected.shape).broadcast_to(z.shape()).offsets();
  const std::vector<int64_t> offsets = z.layout().offsets();
  const int width = traits(z.dtype()).bytes;
  // A computed bool is 0 or 1, and no other byte.
  const Dtype read_as = z.dtype() == ND4J_BOOL ? ND4J_UINT8 : z.dtype();
  for (size_t i = 0; i < offsets.size(); ++i) {
    const int64_t position = z.position(offsets[i]);
    const Value found = load(read_as, &after[position]);
    const Value exact = expected.values.at(sources[i]);
    const Value slack = expected.slack.empty() ? 0 : expected.slack[sources[i]];
    if (!acceptable(found, exact, slack, expected.dtype, z.dtype())) {
      return mismatch(i, found, exact, slack);
    }
    std::copy_n(&after[position], width, &before[position]);
  }
  return unchanged(z, before, after);
}

Verdict refuses(nd4j_status status, const std::string& mention, const Action& action) {
  // A failure of our own first, so that an earlier call's message cannot pass for a new one.
  int32_t op = 0;
  nd4j_find_op("an earlier failure", &op);
  const std::string earlier = nd4j_last_error();

  const nd4j_status found = action();
  if (found == ND4J_OK) return {"accepted, not refused with status " + std::to_string(status)};
  const std::string message = nd4j_last_error();
  if (message.empty() || message == earlier) return {"refused with no message"};
  if (found != status) {
    return {"status " + std::to_string(found) + ", not " + std::to_string(status) + ": " + message};
  }
  if (message.find(mention) == std::string::npos) return {"no '" + mention + "' in: " + message};
  return {};
}

Verdict refuses(const Array& z, nd4j_status status, const std::string& mention,
                const Action& action) {
  const Bytes before = z.memory();
  const Verdict verdict = refuses(status, mention, action);
  return verdict ? unchanged(z, before, z.memory()) : verdict;
}

Verdict holds(const Array& z, const Values& values) {
  const Values found = z.values();
  if (found.size() != values.size()) return {"the shape is " + describe(z.shape())};
  for (size_t i = 0; i < found.size(); ++i) {
    if (!identical(found[i], values[i])) return mismatch(i, found[i], values[i], 0);
  }
  return {};
}

}  // namespace conformance
