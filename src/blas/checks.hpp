// What every BLAS routine asks of its operands. Inline, because level 1 is over in nanoseconds.
#pragma once

#include "shape/layout.hpp"

namespace nd4j {

[[gnu::always_inline]] inline DType blas_dtype(const Layout& x, const char* name) {
  if (x.dtype() != DType::float32 && x.dtype() != DType::float64) {
    refuse(ND4J_ERROR_TYPE, "takes float32 or float64, but ", name, " is ", x.dtype());
  }
  return x.dtype();
}

[[gnu::always_inline]] inline void check_operand(const Layout& x, const char* name, DType dtype,
                                                 int rank) {
  if (x.dtype() != dtype) {
    refuse(ND4J_ERROR_TYPE, name, " must be ", dtype, ", not ", x.dtype());
  }
  if (x.rank() != rank) {
    refuse(ND4J_ERROR_VALUE, name, " must have rank ", rank, ", not the shape ", x.shape());
  }
}

}  // namespace nd4j
