#include "oracle/training.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

struct Lists {
  explicit Lists(const std::vector<Array>& xs) : count(std::ssize(xs)) {
    for (const Array& x : xs) {
      buffers.push_back(x.data());
      infos.push_back(x.info());
    }
  }

  std::vector<void*> buffers;
  std::vector<const int64_t*> infos;
  int64_t count;
};

Dtype result_dtype(const std::vector<Array>& xs, bool averages) {
  Dtype common = ND4J_BOOL;
  for (const Array& x : xs) common = is_float(x.dtype()) ? promote(common, x.dtype()) : common;
  for (const Array& x : xs) common = promote(common, x.dtype());
  if (is_float(common)) return common;
  if (averages) return ND4J_FLOAT64;
  return traits(common).kind == Kind::kUnsigned ? ND4J_UINT64 : ND4J_INT64;
}

Expected expect_sum(const std::vector<Array>& xs, bool averages) {
  const Dtype dtype = result_dtype(xs, averages);
  const int64_t length = length_of(xs[0].shape());
  Expected expected{dtype, xs[0].shape(), Values(length)};
  Values magnitudes(length);
  for (const Array& x : xs) {
    const Values values = x.values();
    for (int64_t i = 0; i < length; ++i) {
      Value& sum = expected.values[i];
      sum = is_float(dtype) ? sum + values[i]
                            : wrap_to(dtype, as_integer(sum) + as_integer(values[i]));
      magnitudes[i] += std::abs(values[i]);
    }
  }
  if (!is_float(dtype)) return expected;
  const Value divisor = averages ? std::ssize(xs) : 1;
  for (int64_t i = 0; i < length; ++i) {
    expected.values[i] /= divisor;
    expected.slack.push_back(ulp(dtype, magnitudes[i] / divisor) * (dtype == ND4J_FLOAT64 ? 4 : 1));
  }
  return expected;
}

}  // namespace

Call accumulate(const std::vector<Array>& xs) {
  return {"accumulate",
          xs,
          "",
          [=] { return expect_sum(xs, false); },
          [=](int64_t* info) {
            return nd4j_infer_accumulate(nullptr, Lists(xs).infos.data(), std::ssize(xs), info);
          },
          [=](const Array& z) {
            const Lists lists(xs);
            return nd4j_exec_accumulate(nullptr, lists.buffers.data(), lists.infos.data(),
                                        lists.count, z.data(), z.info());
          }};
}

Call average(const std::vector<Array>& xs) {
  return {"average",
          xs,
          "",
          [=] { return expect_sum(xs, true); },
          [=](int64_t* info) {
            return nd4j_infer_average(nullptr, Lists(xs).infos.data(), std::ssize(xs), info);
          },
          [=](const Array& z) {
            const Lists lists(xs);
            return nd4j_exec_average(nullptr, lists.buffers.data(), lists.infos.data(), lists.count,
                                     nullptr, z.data(), z.info());
          }};
}

nd4j_status propagate(const std::vector<Array>& xs, const Array* z) {
  const Lists lists(xs);
  const nd4j_average_options options{sizeof options, 1};
  return nd4j_exec_average(nullptr, lists.buffers.data(), lists.infos.data(), lists.count, &options,
                           z != nullptr ? z->data() : nullptr, z != nullptr ? z->info() : nullptr);
}

Values encoding(int64_t length, double threshold, const Values& entries) {
  const auto bits = std::bit_cast<uint64_t>(threshold);
  Values words{0x4e445401,
               static_cast<Value>(length),
               static_cast<Value>(entries.size()),
               wrap_to(ND4J_INT32, bits),
               wrap_to(ND4J_INT32, bits >> 32),
               0};
  for (const Value entry : entries) words.push_back(entry);
  Int128 sum = 0;
  for (const Value word : words) sum += as_integer(word);
  words[5] = wrap_to(ND4J_INT32, sum);
  return words;
}

Encoded expect_encoded(const Array& x, double threshold, int64_t limit) {
  Encoded result{{}, x.values(), static_cast<double>(round_to(x.dtype(), threshold))};
  int64_t number = 0;
  for (Value& value : result.residual) {
    ++number;
    if (!(std::abs(value) >= result.threshold) || std::ssize(result.entries) == limit) continue;
    result.entries.push_back(value > 0 ? number : -number);
    const double left = static_cast<double>(value) + (value > 0 ? -1 : 1) * result.threshold;
    value = round_to(x.dtype(), round_to(arithmetic_dtype(x.dtype()), left));
  }
  return result;
}

nd4j_status count_reaching(const Array& x, double threshold, int64_t* count) {
  const nd4j_scalar scalar = weak_float(threshold);
  return nd4j_threshold_count(nullptr, x.data(), x.info(), &scalar, count);
}

nd4j_status encode(const Array& x, double threshold, const Array& z) {
  const nd4j_scalar scalar = weak_float(threshold);
  return nd4j_exec_threshold_encode(nullptr, x.data(), x.info(), &scalar, z.data(), z.info());
}

nd4j_status decode(const Array& encoded, const Array& z) {
  return nd4j_exec_threshold_decode(nullptr, encoded.data(), encoded.info(), z.data(), z.info());
}

int64_t expect_partner(State state, int64_t step) {
  const int bits = step < 1 << 24 ? 32 : 64;
  const Uint128 words = Uint128{1} << bits;
  for (uint32_t attempt = 0;; ++attempt) {
    const Uint128 product = Uint128{random_word(state, bits, step, attempt)} * (step + 1);
    if (product % words >= words % (step + 1)) return static_cast<int64_t>(product >> bits);
  }
}

std::vector<int64_t> expect_permutation(State state, int64_t length) {
  std::vector<int64_t> items(length);
  for (int64_t step = 0; step < length; ++step) {
    items[step] = step;
    std::swap(items[step], items[expect_partner(state, step)]);
  }
  return items;
}

Values reordered(const Array& x, int axis, const std::vector<int64_t>& permutation) {
  const Values values = x.values();
  const int64_t inner = length_of({x.shape().begin() + axis + 1, x.shape().end()});
  Values result(values.size());
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    const int64_t index = i / inner % x.shape()[axis];
    result[i] = values[i + (permutation[index] - index) * inner];
  }
  return result;
}

Call permutation(State state, Dtype dtype, int64_t length) {
  return {"permutation",
          {},
          "seed " + std::to_string(state.seed),
          [=] {
            const std::vector<int64_t> items = expect_permutation(state, length);
            return Expected{dtype, {length}, {items.begin(), items.end()}};
          },
          {},
          [=](const Array& z) {
            set_state(nullptr, state);
            return nd4j_exec_permutation(nullptr, nullptr, z.data(), z.info());
          }};
}

nd4j_status shuffle(State state, const std::vector<Array>& xs, const Axes& axes) {
  const Lists lists(xs);
  set_state(nullptr, state);
  return nd4j_exec_shuffle(nullptr, nullptr, lists.buffers.data(), lists.infos.data(), axes.data(),
                           lists.count);
}

}  // namespace conformance
