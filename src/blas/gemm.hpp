// BLAS levels 2 and 3. The operands are any views of one dtype, float32 or float64, and an output
// may overlap an input. With beta 0 the output is not read, and with alpha 0 the inputs are not.
#pragma once

#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

// c = alpha*a*b + beta*c. It runs as gemv when c has one row or column.
void gemm(Context& context, double alpha, const Operand& a, const Operand& b, double beta,
          const Operand& c);
ShapeInfo infer_gemm(const Layout& a, const Layout& b);

// y = alpha*a*x + beta*y
void gemv(Context& context, double alpha, const Operand& a, const Operand& x, double beta,
          const Operand& y);
ShapeInfo infer_gemv(const Layout& a, const Layout& x);

// a += alpha*x*y'
void ger(Context& context, double alpha, const Operand& x, const Operand& y, const Operand& a);
ShapeInfo infer_ger(const Layout& x, const Layout& y);

}  // namespace nd4j
