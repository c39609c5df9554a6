#include "oracle/assign.hpp"

#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

Expected expect_copy(Dtype dtype, const Array& x) {
  Expected expected{dtype, x.shape(), x.values()};
  for (Value& value : expected.values) value = cast(value, x.dtype(), dtype);
  return expected;
}

Expected expect_fill(Dtype dtype, const nd4j_scalar& scalar) {
  const std::optional<Value> value = convert(scalar, dtype);
  if (!value) return {.dtype = dtype, .status = ND4J_ERROR_OVERFLOW};
  return {dtype, {}, {*value}};
}

Expected expect_arange(Dtype dtype, const Shape& shape, const nd4j_scalar& start,
                       const nd4j_scalar& step) {
  const bool exact =
      !is_float(dtype) && start.kind != ND4J_SCALAR_FLOAT && step.kind != ND4J_SCALAR_FLOAT;
  const Value first = value_of(start);
  const Value gap = value_of(step);
  Expected expected{dtype, shape, Values(length_of(shape))};
  int64_t i = 0;
  for (Value& value : expected.values) {
    if (exact) {
      const Int128 sum = static_cast<Int128>(first) + i * static_cast<Int128>(gap);
      value = wrap_to(dtype, sum);
      if (static_cast<Int128>(value) != sum) expected.status = ND4J_ERROR_OVERFLOW;
    } else {
      value = static_cast<double>(first) + static_cast<double>(i) * static_cast<double>(gap);
    }
    ++i;
  }
  return expected;
}

Expected expect_where(const Array& condition, const Array& x, const Array& y) {
  std::optional<Shape> shape = broadcast_shapes(x.shape(), y.shape());
  if (shape) shape = broadcast_shapes(*shape, condition.shape());
  if (!shape) return {.shape = x.shape(), .status = ND4J_ERROR_VALUE};
  const Dtype dtype = promote(x.dtype(), y.dtype());
  const Values if_true = x.values(*shape);
  const Values if_false = y.values(*shape);
  Values values = condition.values(*shape);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] =
        values[i] != 0 ? cast(if_true[i], x.dtype(), dtype) : cast(if_false[i], y.dtype(), dtype);
  }
  return {dtype, *shape, values};
}

}  // namespace

Call copy_as(Dtype dtype, const Array& x) {
  return {
      "copy",
      {x},
      "",
      [=] { return expect_copy(dtype, x); },
      [=](int64_t* info) { return nd4j_shape_info_like(x.info(), dtype, ND4J_ORDER_KEEP, info); },
      [=](const Array& z) {
        return nd4j_exec_copy(nullptr, x.data(), x.info(), z.data(), z.info());
      }};
}

Call fill(Dtype dtype, const nd4j_scalar& value) {
  return {"fill",
          {},
          describe(value),
          [=] { return expect_fill(dtype, value); },
          nullptr,
          [=](const Array& z) { return nd4j_exec_fill(nullptr, &value, z.data(), z.info()); }};
}

Call arange(Dtype dtype, const Shape& shape, const nd4j_scalar& start, const nd4j_scalar& step) {
  return {
      "arange",
      {},
      "start " + describe(start) + "; step " + describe(step),
      [=] { return expect_arange(dtype, shape, start, step); },
      nullptr,
      [=](const Array& z) { return nd4j_exec_arange(nullptr, &start, &step, z.data(), z.info()); }};
}

Call where(const Array& condition, const Array& x, const Array& y) {
  return {"where",
          {condition, x, y},
          "",
          [=] { return expect_where(condition, x, y); },
          [=](int64_t* info) {
            return nd4j_infer_where(nullptr, condition.info(), x.info(), y.info(), info);
          },
          [=](const Array& z) {
            return nd4j_exec_where(nullptr, condition.data(), condition.info(), x.data(), x.info(),
                                   y.data(), y.info(), z.data(), z.info());
          }};
}

}  // namespace conformance
