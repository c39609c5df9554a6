// Comparing what the library did with what it should have done.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>

#include "harness/array.hpp"

namespace conformance {

// The result of a whole comparison, for one REQUIRE. It prints the first fault.
struct [[nodiscard]] Verdict {
  std::string fault;

  explicit operator bool() const { return fault.empty(); }
};

std::ostream& operator<<(std::ostream& stream, const Verdict& verdict);

// An oracle's answer: a result or a refusal.
struct Expected {
  Dtype dtype = ND4J_FLOAT64;
  Shape shape = {};
  Values values = {};  // in C order; they need not be rounded to the dtype
  Values slack = {};   // the absolute error allowed in each; when empty or 0, correct rounding
  nd4j_status status = ND4J_OK;
};

using Action = std::function<nd4j_status()>;

// The action succeeds, z then holds the expected values, broadcast and cast to it, and no other
// byte of z's allocation has changed.
Verdict writes(const Array& z, const Expected& expected, const Action& action);

// The action fails with this status and a new message that contains `mention`.
Verdict refuses(nd4j_status status, const std::string& mention, const Action& action);

// As above, and no byte of z's allocation has changed.
Verdict refuses(const Array& z, nd4j_status status, const std::string& mention,
                const Action& action);

// z holds exactly these values, in C order.
Verdict holds(const Array& z, const Values& values);

}  // namespace conformance
