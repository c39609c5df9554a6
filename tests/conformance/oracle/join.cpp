#include "oracle/join.hpp"

#include <algorithm>

#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

// NumPy promotes each input with the widest float, if there is one, before they meet each other.
Dtype common_dtype(const std::vector<Array>& xs) {
  Dtype floats = ND4J_BOOL;
  for (const Array& x : xs) floats = is_float(x.dtype()) ? promote(floats, x.dtype()) : floats;
  Dtype common = floats;
  for (const Array& x : xs) common = promote(common, promote(floats, x.dtype()));
  return common;
}

// Deals each input's elements, in C order, into the `outer` equal parts of the result in turn.
Expected dealt(const std::vector<Array>& xs, const Shape& shape, int64_t outer) {
  Expected expected{common_dtype(xs), shape, Values(length_of(shape))};
  if (expected.values.empty()) return expected;
  const int64_t part = length_of(shape) / outer;
  int64_t start = 0;
  for (const Array& x : xs) {
    const Values values = x.values();
    const int64_t share = std::ssize(values) / outer;
    for (int64_t i = 0; i < std::ssize(values); ++i) {
      expected.values[i / share * part + start + i % share] =
          cast(values[i], x.dtype(), expected.dtype);
    }
    start += share;
  }
  return expected;
}

Expected expect_along(const std::vector<Array>& xs, int64_t axis, bool new_axis) {
  Shape shape = xs[0].shape();
  if (axis < 0) axis += std::ssize(shape) + (new_axis ? 1 : 0);
  if (new_axis) {
    shape.insert(shape.begin() + axis, std::ssize(xs));
  } else {
    shape[axis] = 0;
    for (const Array& x : xs) shape[axis] += x.shape()[axis];
  }
  return dealt(xs, shape, length_of({shape.begin(), shape.begin() + axis}));
}

Expected expect_flattened(std::vector<Array> xs, int32_t order) {
  int64_t length = 0;
  for (Array& x : xs) {
    length += length_of(x.shape());
    if (order == ND4J_ORDER_F) x = x.transposed();
  }
  return dealt(xs, {length}, 1);
}

Call join(const std::string& name, const std::vector<Array>& xs, int32_t where,
          decltype(nd4j_infer_concat)* infer, decltype(nd4j_exec_concat)* exec,
          std::function<Expected()> oracle) {
  const auto infos = [xs] {
    std::vector<const int64_t*> list(xs.size());
    std::ranges::transform(xs, list.begin(), &Array::info);
    return list;
  };
  return {
      name,
      xs,
      "axis or order " + std::to_string(where),
      std::move(oracle),
      [=](int64_t* info) { return infer(nullptr, infos().data(), std::ssize(xs), where, info); },
      [=](const Array& z) {
        std::vector<const void*> buffers(xs.size());
        std::ranges::transform(xs, buffers.begin(), &Array::data);
        return exec(nullptr, buffers.data(), infos().data(), std::ssize(xs), where, z.data(),
                    z.info());
      }};
}

}  // namespace

Call concat(const std::vector<Array>& xs, int32_t axis) {
  return join("concat", xs, axis, nd4j_infer_concat, nd4j_exec_concat,
              [=] { return expect_along(xs, axis, false); });
}

Call stack(const std::vector<Array>& xs, int32_t axis) {
  return join("stack", xs, axis, nd4j_infer_stack, nd4j_exec_stack,
              [=] { return expect_along(xs, axis, true); });
}

Call to_flattened(const std::vector<Array>& xs, int32_t order) {
  return join("to_flattened", xs, order, nd4j_infer_to_flattened, nd4j_exec_to_flattened,
              [=] { return expect_flattened(xs, order); });
}

}  // namespace conformance
