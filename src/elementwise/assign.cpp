#include "elementwise/assign.hpp"

#include <cmath>

#include "backend.hpp"
#include "elementwise/loop.hpp"
#include "grid/work.hpp"
#include "plan/overlap.hpp"

namespace nd4j {
namespace {

bool is_exact(const Scalar& scalar) { return !is_float(scalar.value().dtype()); }

int64_t sequence_length(const Scalar& start, const Scalar& stop, const Scalar& step) {
  const auto increment = step.value().as<double>();
  if (increment == 0) refuse(ND4J_ERROR_VALUE, "the step is 0");
  WideInt length = 0;
  if (is_exact(start) && is_exact(stop) && is_exact(step)) {
    const WideInt stride = step.value().integer();
    const WideInt distance = stop.value().integer() - start.value().integer();
    length = (distance + stride - (stride > 0 ? 1 : -1)) / stride;
  } else {
    const double distance = stop.value().as<double>() - start.value().as<double>();
    const double steps = distance / increment;
    if (!std::isfinite(steps)) refuse(ND4J_ERROR_VALUE, "the length ", steps, " is not finite");
    // The quotient can underflow to 0 although the sequence holds its start.
    const bool holds_start = distance != 0 && (distance > 0) == (increment > 0);
    length = holds_start ? static_cast<WideInt>(std::clamp(std::ceil(steps), 1.0, 0x1p64)) : 0;
  }
  if (length > INT64_MAX) refuse(ND4J_ERROR_OVERFLOW, "the sequence has more than 2^63 elements");
  return length < 0 ? 0 : static_cast<int64_t>(length);
}

Sequence checked_sequence(const Scalar& start, const Scalar& step, const Layout& z) {
  const DType dtype = z.dtype();
  if (is_float(dtype) || is_float(start.dtype()) || is_float(step.dtype())) {
    // A step that is never taken may be infinite, and must not spoil the start.
    const double increment = z.length() > 1 ? step.value().as<double>() : 0;
    return {DType::float64, std::bit_cast<uint64_t>(start.value().as<double>()),
            std::bit_cast<uint64_t>(increment)};
  }
  if (is_integer(dtype) && !z.empty()) {
    // An integer that is not exact is too large for 64 bits.
    if (!is_exact(start) || (z.length() > 1 && !is_exact(step)) ||
        !holds(dtype, start.value().integer()) ||
        !holds(dtype, start.value().integer() + step.value().integer() * (z.length() - 1))) {
      refuse(ND4J_ERROR_OVERFLOW, z.length(), " values from ", start.value().as<double>(),
             " in steps of ", step.value().as<double>(), " leave the range of ", dtype);
    }
  }
  return {dtype == DType::int64 ? dtype : DType::uint64, start.value().as<uint64_t>(),
          step.value().as<uint64_t>()};
}

}  // namespace

void copy(Context& context, const Operand& x, const Operand& z) {
  const int extra = x.layout.rank() - z.layout.rank();
  if (extra > 0 && std::ranges::count(x.layout.shape().first(extra), 1) == extra) {
    const ShapeInfo trimmed = ShapeInfo::strided(x.dtype(), x.layout.shape().subspan(extra),
                                                 x.layout.strides().subspan(extra));
    copy(context, {x.data, trimmed.layout(), "x"}, z);
    return;
  }
  const Loop loop(context, std::array{z, x});
  if (loop.empty() || (x.dtype() == z.dtype() && same_elements(x, z))) return;
  grid::submit(context, grid::Copy{false}, loop.plan());
}

void fill(Context& context, const Element& value, const Operand& z) {
  const Element element = value.cast_to(z.dtype());
  const Loop loop(context, std::array{z, host_operand(element)}, 1);
  if (!loop.empty()) grid::submit(context, grid::Copy{true}, loop.plan());
}

ShapeInfo infer_arange(const Scalar& start, const Scalar& stop, const Scalar& step, DType dtype) {
  if (dtype == DType::none) {
    const bool floats = is_float(start.dtype()) || is_float(stop.dtype()) || is_float(step.dtype());
    dtype = floats ? DType::float64 : DType::int64;
  }
  const ShapeInfo info =
      ShapeInfo::contiguous(dtype, std::array{sequence_length(start, stop, step)}, c_order(1));
  checked_sequence(start, step, info.layout());
  return info;
}

void arange(Context& context, const Scalar& start, const Scalar& step, const Operand& z) {
  const Sequence sequence = checked_sequence(start, step, z.layout);
  const Loop loop(context, std::array{z}, -1, Traversal::logical);
  if (!loop.empty()) backend::arange(context, loop.plan(), sequence);
}

}  // namespace nd4j
