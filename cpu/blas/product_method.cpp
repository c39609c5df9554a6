#include "blas/product_method.hpp"

#include <algorithm>

namespace nd4j::cpu {
namespace {

// A float sum of ones and zeros is zero only if every term is, so bool runs on OpenBLAS. Narrow
// integers wrap to the same bits whether it happens at each step or at the end.
DType product_dtype(DType dtype) {
  if (dtype == DType::boolean) return DType::float32;
  return is_integer(dtype) && size_of(dtype) < 4 ? DType::int32 : compute_dtype(dtype);
}

// An OpenBLAS call takes a lock and copies both factors, which small ones never pay back. gemv
// does neither.
bool is_small(const Product& product) {
  const int64_t m = product.c.rows;
  const int64_t n = product.c.cols;
  const int64_t k = product.a.cols;
  if (n == 1) return k <= 32 && m * k <= 256;
  return (k <= 32 && n <= 32) || m * n <= (128 << 10) / std::max<int64_t>(k, 8);
}

bool has_contiguous_rows(const Matrix& x) { return x.cols == 1 || x.col_stride == 1; }

}  // namespace

ProductMethod::ProductMethod(const Product& product)
    : compute(product_dtype(product.dtype)),
      uses_openblas(is_float(compute) && !is_small(product)) {
  const auto& [dtype, alpha, beta, a, b, c] = product;
  if (uses_openblas) {
    const bool gemv = c.cols == 1;
    const bool ger = !gemv && a.cols == 1 && beta == 1;
    kernel = openblas_kernel(gemv ? Routine::gemv : ger ? Routine::ger : Routine::gemm, compute);
    packs_a = !(ger ? is_blas_vector(a) : is_blas_matrix(a));
    packs_b = !(gemv || ger ? is_blas_vector(b) : is_blas_matrix(b));
    packs_c = !(gemv ? is_blas_vector(c) : is_blas_output(c));
  } else {
    kernel = register_kernel(compute);
    packs_a = false;
    // Each block reads a strip of b, which a long row stride would spread over few cache sets.
    constexpr int64_t kLongStride = 256;
    packs_b = !has_contiguous_rows(b) || (b.row_stride > kLongStride && b.rows > 32 && c.rows > 4);
    packs_c = !has_contiguous_rows(c);
  }
  const auto converts = [&](const Matrix& x) {
    return x.dtype != compute || product.dtype != compute;
  };
  packs_a |= converts(a);
  packs_b |= converts(b);
  packs_c |= converts(c);
}

}  // namespace nd4j::cpu
