#include "blas/gemm.hpp"

#include "blas/matmul.hpp"
#include "blas/operands.hpp"
#include "blas/product.hpp"

namespace nd4j {
namespace {

// Checks the inputs of a*b, where b has `rank`.
void check_factors(const Layout& a, const Layout& b, const char* b_name, int rank) {
  check_operand(a, "a", blas_dtype(a, "a"), 2);
  check_operand(b, b_name, a.dtype(), rank);
  check_inner_extents(a, b);
}

std::array<int64_t, 2> outer_shape(const Layout& x, const Layout& y) {
  check_operand(x, "x", blas_dtype(x, "x"), 1);
  check_operand(y, "y", x.dtype(), 1);
  return {x.length(), y.length()};
}

void check_output(const Layout& z, const char* name, DType dtype, Extents shape) {
  check_operand(z, name, dtype, static_cast<int>(shape.size()));
  check_product_shape(z, shape);
}

}  // namespace

void gemm(Context& context, double alpha, const Operand& a, const Operand& b, double beta,
          const Operand& c) {
  check_factors(a.layout, b.layout, "b", 2);
  check_output(c.layout, "c", a.dtype(), std::array{a.layout.extent(0), b.layout.extent(1)});
  multiply(context, a.dtype(), alpha, {a}, {b}, beta, {c});
}

ShapeInfo infer_gemm(const Layout& a, const Layout& b) {
  check_factors(a, b, "b", 2);
  return ShapeInfo::contiguous(a.dtype(), std::array{a.extent(0), b.extent(1)}, c_order(2));
}

void gemv(Context& context, double alpha, const Operand& a, const Operand& x, double beta,
          const Operand& y) {
  check_factors(a.layout, x.layout, "x", 1);
  check_output(y.layout, "y", a.dtype(), a.layout.shape().first(1));
  multiply(context, a.dtype(), alpha, {a}, {x, true, false}, beta, {y, true, false});
}

ShapeInfo infer_gemv(const Layout& a, const Layout& x) {
  check_factors(a, x, "x", 1);
  return ShapeInfo::contiguous(a.dtype(), a.shape().first(1), c_order(1));
}

void ger(Context& context, double alpha, const Operand& x, const Operand& y, const Operand& a) {
  check_output(a.layout, "a", x.dtype(), outer_shape(x.layout, y.layout));
  multiply(context, x.dtype(), alpha, {x, true, false}, {y, false, true}, 1, {a});
}

ShapeInfo infer_ger(const Layout& x, const Layout& y) {
  return ShapeInfo::contiguous(x.dtype(), outer_shape(x, y), c_order(2));
}

}  // namespace nd4j
