#include "blas/operands.hpp"

namespace nd4j {

DType blas_dtype(const Layout& x, const char* name) {
  if (!is_blas_dtype(x.dtype())) {
    refuse(ND4J_ERROR_TYPE, "takes float32 or float64, but ", name, " is ", x.dtype());
  }
  return x.dtype();
}

void check_operand(const Layout& x, const char* name, DType dtype, int rank) {
  if (x.dtype() != dtype) refuse(ND4J_ERROR_TYPE, name, " must be ", dtype, ", not ", x.dtype());
  if (x.rank() != rank) {
    refuse(ND4J_ERROR_VALUE, name, " must have rank ", rank, ", not the shape ", x.shape());
  }
}

DType VectorOperand::checked_dtype(const void* buffer, const int64_t* info, const char* name) {
  const Operand x(buffer, info, name);
  check_operand(x.layout, name, blas_dtype(x.layout, name), 1);
  return x.dtype();
}

void ResultOperand::check(ResultOperand z, DType dtype) {
  check_operand(Operand(z.data, z.info, "z").layout, "z", dtype, 0);
}

}  // namespace nd4j
