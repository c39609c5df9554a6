#include "dtype/promotion.hpp"

#include <utility>

#include "base/error.hpp"

namespace nd4j {

DType promote(DType a, DType b, Promotion rule) {
  if (a == b) return a;
  if (kind_of(a) > kind_of(b)) std::swap(a, b);
  if (a == DType::boolean) return b;
  if (kind_of(a) == kind_of(b)) {
    if (size_of(a) == size_of(b)) return DType::float32;  // float16 with bfloat16
    return size_of(a) > size_of(b) ? a : b;
  }
  if (size_of(b) > size_of(a)) return b;
  if (is_float(b)) return rule == Promotion::nd4j ? b : float_for(a);
  // An unsigned dtype that the signed one cannot hold.
  if (a == DType::uint64) return DType::float64;
  return a == DType::uint8 ? DType::int16 : a == DType::uint16 ? DType::int32 : DType::int64;
}

void check_output_dtype(DType result, DType output) {
  if (kind_of(result) > kind_of(output)) {
    refuse(ND4J_ERROR_TYPE, "the ", result, " result cannot be cast to the ", output,
           " output under the same_kind rule");
  }
}

}  // namespace nd4j
