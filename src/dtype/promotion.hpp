#pragma once

#include <nd4j/context.h>

#include "dtype/dtype.hpp"

namespace nd4j {

enum class Promotion : uint8_t { numpy = ND4J_PROMOTE_NUMPY, nd4j = ND4J_PROMOTE_ND4J };

// The narrowest float that NumPy takes to hold a bool or integer dtype.
constexpr DType float_for(DType dtype) {
  const int64_t size = size_of(dtype);
  return size == 1 ? DType::float16 : size == 2 ? DType::float32 : DType::float64;
}

DType promote(DType a, DType b, Promotion rule);

// Refuses an output that cannot take `result` under NumPy's same_kind rule.
void check_output_dtype(DType result, DType output);

}  // namespace nd4j
