// The backend's part of BLAS and matmul. Nothing is empty, and an output lies apart from the inputs
// unless a comment says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>

#include "dtype/dtype.hpp"
#include "plan/loop_plan.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// Strides count elements and may be negative, or zero on an input.
template <class T>
struct Vector {
  T* data;
  int64_t stride;
};

struct Matrix {
  std::byte* data;
  DType dtype;
  int64_t rows;
  int64_t cols;
  int64_t row_stride;
  int64_t col_stride;

  Matrix transposed() const { return {data, dtype, cols, rows, col_stride, row_stride}; }

  std::byte* at(int64_t row, int64_t col) const {
    return data + (row * row_stride + col * col_stride) * size_of(dtype);
  }
};

// c = alpha*a*b + beta*c. The inputs are cast to `dtype`, and the result is rounded to it before it
// is cast to c's. With beta 0, c is not read. Unless all are float32 or float64, alpha is 1 and
// beta is 0.
struct Product {
  DType dtype;
  double alpha;
  double beta;
  Matrix a;
  Matrix b;
  Matrix c;

  // The same work, stated as c' = b'*a'.
  Product transposed() const {
    return {dtype, alpha, beta, b.transposed(), a.transposed(), c.transposed()};
  }
};

namespace backend {

// For float and double. z is one element, written after the inputs are read, and may lie in them.
template <class T>
struct Level1 {
  static void asum(Context& context, int64_t length, Vector<T> x, T* z);
  static void nrm2(Context& context, int64_t length, Vector<T> x, T* z);
  static void iamax(Context& context, int64_t length, Vector<T> x, int64_t* z);
  static void dot(Context& context, int64_t length, Vector<T> x, Vector<T> y, T* z);

  // y may be x itself.
  static void axpy(Context& context, int64_t length, T alpha, Vector<T> x, Vector<T> y);
  static void swap(Context& context, int64_t length, Vector<T> x, Vector<T> y);

  // Contiguous, because the elementwise ops serve every other view. alpha is not 0.
  static void scal(Context& context, int64_t length, T alpha, T* x);
  static void copy(Context& context, int64_t length, const T* x, T* y);
};

// One product for each place in `batch`, whose axes hold the strides of c, a and b. A c that is a
// vector is a column, and any other has its shorter stride along its rows.
void multiply(Context& context, const Product& product, std::span<const LoopAxis> batch);

}  // namespace backend
}  // namespace nd4j
