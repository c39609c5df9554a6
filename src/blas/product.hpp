// What gemm, gemv, ger and matmul share once their shapes have been checked.
#pragma once

#include "dtype/dtype.hpp"
#include "runtime/context.hpp"
#include "shape/layout.hpp"

namespace nd4j {

// An operand, and which of its axes are a matrix's rows and columns. Where it has none, the matrix
// has one row or column. The axes before those count the batch, and broadcast to the output's.
struct Matrices {
  const Operand& operand;
  bool has_rows = true;
  bool has_cols = true;

  int batch_rank() const { return operand.layout.rank() - int{has_rows} - int{has_cols}; }
};

// c = alpha*a*b + beta*c in `dtype`, as if a and b had been read first. Refuses a c that cannot be
// written. With alpha 0, a and b are not read.
void multiply(Context& context, DType dtype, double alpha, const Matrices& a, const Matrices& b,
              double beta, const Matrices& c);

}  // namespace nd4j
