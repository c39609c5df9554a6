#include "dtype/scalar.hpp"

#include "base/error.hpp"

namespace nd4j {
namespace {

// Bool, integer or float: all that a weak scalar says about its type.
int category(DType dtype) { return is_float(dtype) ? 2 : is_integer(dtype) ? 1 : 0; }

std::string describe(const Element& element) {
  if (is_float(element.dtype())) return nd4j::describe(element.as<double>());
  return element.integer() < 0 ? std::to_string(element.as<int64_t>())
                               : std::to_string(element.as<uint64_t>());
}

}  // namespace

Element Element::cast_to(DType dtype) const {
  Element result = *this;
  if (dtype != dtype_) visit_dtype(dtype, [&]<class To>(To) { result = Element(as<To>()); });
  return result;
}

WideInt Element::integer() const {
  return dtype_ == DType::uint64 ? WideInt{as<uint64_t>()} : WideInt{as<int64_t>()};
}

bool holds(DType dtype, WideInt value) {
  const WideInt count = WideInt{1} << (8 * size_of(dtype));
  const WideInt least = kind_of(dtype) == Kind::signed_integer ? -count / 2 : 0;
  return value >= least && value < least + count;
}

Scalar::Scalar(const nd4j_scalar* scalar, const char* name) {
  const nd4j_scalar& given = required(scalar, name);
  dtype_ = DType::int64;
  switch (given.kind) {
    case ND4J_SCALAR_BOOL:
      value_ = Element(given.value.i != 0);
      dtype_ = DType::boolean;
      break;
    case ND4J_SCALAR_INT:
      value_ = Element(given.value.i);
      break;
    case ND4J_SCALAR_UINT:
      value_ = Element(given.value.u);
      break;
    case ND4J_SCALAR_HUGE_INT:
      value_ = Element(given.value.f);
      break;
    case ND4J_SCALAR_FLOAT:
      value_ = Element(given.value.f);
      dtype_ = DType::float64;
      break;
    default:
      refuse(ND4J_ERROR_VALUE, name, " has the unknown scalar kind ", given.kind);
  }
  if (given.dtype != 0) {
    value_ = to(checked_dtype(given.dtype));
    dtype_ = value_.dtype();
    weak_ = false;
  }
}

DType Scalar::promoted_with(DType other, Promotion rule) const {
  if (!weak_) return promote(dtype_, other, rule);
  return category(dtype_) > category(other) ? dtype_ : other;
}

bool Scalar::fits(DType dtype) const {
  if (!weak_ || !is_integer(dtype_) || !is_integer(dtype)) return true;
  return is_integer(value_.dtype()) && holds(dtype, value_.integer());
}

Element Scalar::to(DType dtype) const {
  if (!fits(dtype)) {
    refuse(ND4J_ERROR_OVERFLOW, "the integer ", describe(value_), " is out of range for ", dtype);
  }
  return value_.cast_to(dtype);
}

DType result_type(std::span<const int32_t> dtypes, std::span<const nd4j_scalar> scalars,
                  Promotion rule) {
  if (dtypes.empty() && scalars.empty()) refuse(ND4J_ERROR_VALUE, "needs a dtype or a scalar");
  DType result = DType::boolean;
  // Floats go first, as in NumPy: float16 holds int8 and uint8, but not the int16 that they make.
  for (const bool floats : {true, false}) {
    const auto include = [&](DType dtype) {
      if (is_float(dtype) == floats) result = promote(result, dtype, rule);
    };
    for (const int32_t number : dtypes) include(checked_dtype(number));
    for (const nd4j_scalar& given : scalars) {
      if (given.dtype != 0) include(Scalar(&given, "scalars").dtype());
    }
  }
  for (const nd4j_scalar& given : scalars) {
    if (given.dtype == 0) result = Scalar(&given, "scalars").promoted_with(result, rule);
  }
  return result;
}

}  // namespace nd4j
