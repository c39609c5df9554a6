#include "elementwise/parameter_checks.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "dtype/scalar.hpp"

namespace nd4j {
namespace {

uint64_t bits_of(const Element& value, DType compute) {
  uint64_t bits = 0;
  std::memcpy(&bits, value.cast_to(compute).data(), size_of(compute));
  return bits;
}

Element checked_alpha(const nd4j_scalar& given, DType dtype) {
  const Scalar alpha(&given, "alpha");
  const Element rounded = alpha.to(dtype);
  if (!std::isfinite(rounded.as<double>())) {
    refuse(ND4J_ERROR_VALUE, "alpha is ", alpha.value().as<double>(), ", which is not finite in ",
           dtype);
  }
  return rounded;
}

// `outwards` is -1 for the lower bound and 1 for the upper. Beyond an integer dtype's range on that
// side, a bound holds nothing back, and neither does the dtype's limit that takes its place.
Element checked_bound(const nd4j_scalar& given, const char* name, int outwards, DType dtype) {
  const Element bound = Scalar(&given, name).value();
  if (is_float(dtype)) return bound.cast_to(dtype);
  const auto real = bound.as<double>();
  if (real != std::trunc(real)) {
    refuse(ND4J_ERROR_TYPE, name, " is ", real, ", and an array of ", dtype,
           " needs a whole number");
  }
  constexpr double kPastIntegers = 0x1p65;
  const WideInt whole = is_float(bound.dtype())
                            ? static_cast<WideInt>(std::clamp(real, -kPastIntegers, kPastIntegers))
                            : bound.integer();
  if (holds(dtype, whole)) return bound.cast_to(dtype);
  if (real * outwards < 0) {
    refuse(ND4J_ERROR_OVERFLOW, name, " is ", real, ", which is out of range for ", dtype);
  }
  return Element(outwards * kPastIntegers).cast_to(dtype);
}

// The least and the greatest positive value of a 16-bit float.
MapParameters range_of(DType dtype) {
  const bool is_brain = dtype == DType::bfloat16;
  return {{bits_of(Element(is_brain ? 0x1p-133F : 0x1p-24F), DType::float32),
           bits_of(Element(is_brain ? 0x1.FEp127F : 65504.0F), DType::float32)}};
}

}  // namespace

MapParameters checked_parameters(const Op& op, const Signature& signature,
                                 std::span<const nd4j_scalar> given) {
  const DType dtype = signature.operand;
  if (given.empty()) {
    if (dtype == signature.compute) return {};
    static const Op& nextafter = op_named("nextafter");
    return &op == &nextafter ? range_of(dtype) : MapParameters{};
  }
  static const Op& clip = op_named("clip");
  if (&op != &clip) return {{bits_of(checked_alpha(given[0], dtype), signature.compute), 0}};
  return {{bits_of(checked_bound(given[0], "min", -1, dtype), signature.compute),
           bits_of(checked_bound(given[1], "max", 1, dtype), signature.compute)}};
}

}  // namespace nd4j
