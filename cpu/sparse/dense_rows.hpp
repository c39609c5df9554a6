// Stepping through, clearing and adding the dense operands of a product.
#pragma once

#include <cstring>

#include "sparse/formats.hpp"

namespace nd4j::cpu {

// The part of x that starts at this element.
inline DenseRows corner(DenseRows x, DType dtype, int64_t row, int64_t col = 0) {
  return {x.data + (row * x.stride + col) * size_of(dtype), x.stride};
}

inline void clear_rows(DenseRows x, DType dtype, MatrixShape shape) {
  if (x.stride == shape.cols) shape = {1, shape.rows * shape.cols};
  for (int64_t row = 0; row < shape.rows; ++row) {
    std::memset(corner(x, dtype, row).data, 0, shape.cols * size_of(dtype));
  }
}

template <class T>
void add_rows(DenseRows to, DenseRows from, MatrixShape shape) {
  if (to.stride == shape.cols && from.stride == shape.cols) shape = {1, shape.rows * shape.cols};
  for (int64_t row = 0; row < shape.rows; ++row) {
    T* __restrict sums = reinterpret_cast<T*>(to.data) + row * to.stride;
    const T* __restrict terms = reinterpret_cast<const T*>(from.data) + row * from.stride;
    for (int64_t col = 0; col < shape.cols; ++col) sums[col] += terms[col];
  }
}

inline void add_rows(DenseRows to, DenseRows from, DType dtype, MatrixShape shape) {
  (dtype == DType::float32 ? add_rows<float> : add_rows<double>)(to, from, shape);
}

}  // namespace nd4j::cpu
