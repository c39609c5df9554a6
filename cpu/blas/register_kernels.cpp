// Matrix products in blocks of c that stay in registers. Every element sums its terms in order, so
// its bits do not depend on the block that it falls in.
#include <type_traits>

#include "blas/tile_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blas/register_kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// With two vectors a row, eight sums are in flight, which hides the latency of an addition.
constexpr int kBlockRows = 4;

template <class T, class V>
HWY_INLINE V multiply_add(V x, V y, V sum) {
  if constexpr (std::is_floating_point_v<T>) {
    return hn::MulAdd(x, y, sum);
  } else {
    return hn::Add(hn::Mul(x, y), sum);
  }
}

// kRows rows by kVectors vectors at (row, col), in every matrix of the stack.
template <class T, int kLanes, int kVectors, int kRows>
HWY_NOINLINE void multiply_block(const TileProduct& tile, int64_t row, int64_t col) {
  const hn::CappedTag<T, kLanes> tag;
  const Stack a = tile.a;
  const Stack b = tile.b;
  const Stack c = tile.c;
  const auto alpha = static_cast<T>(tile.alpha);
  const auto beta = static_cast<T>(tile.beta);
  for (int64_t i = 0, count = tile.count; i < count; ++i) {
    const T* x = reinterpret_cast<const T*>(a.data) + i * a.step + row * a.row_stride;
    const T* y = reinterpret_cast<const T*>(b.data) + i * b.step + col;
    T* z = reinterpret_cast<T*>(c.data) + i * c.step + row * c.row_stride + col;
    hn::Vec<decltype(tag)> sums[kRows * kVectors];
#pragma GCC unroll 8
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (int64_t k = 0; k < a.cols; ++k) {
#pragma GCC unroll 8
      for (int s = 0; s < kRows * kVectors; ++s) {
        const auto factor = hn::Set(tag, x[s / kVectors * a.row_stride + k * a.col_stride]);
        const auto terms = hn::LoadU(tag, y + k * b.row_stride + s % kVectors * kLanes);
        sums[s] = multiply_add<T>(factor, terms, sums[s]);
      }
    }
#pragma GCC unroll 8
    for (int s = 0; s < kRows * kVectors; ++s) {
      T* to = z + s / kVectors * c.row_stride + s % kVectors * kLanes;
      auto sum = sums[s];
      if constexpr (std::is_floating_point_v<T>) sum = hn::Mul(sum, hn::Set(tag, alpha));
      if (beta != 0) sum = multiply_add<T>(hn::Set(tag, beta), hn::LoadU(tag, to), sum);
      hn::StoreU(sum, tag, to);
    }
  }
}

// The columns from `col` on, in blocks of this width and then of each narrower one.
template <class T, int kLanes, int kVectors>
void multiply_columns(const TileProduct& tile, int64_t col) {
  const int64_t rows = tile.c.rows;
  for (; col + kLanes * kVectors <= tile.c.cols; col += kLanes * kVectors) {
    int64_t row = 0;
    for (; row + kBlockRows <= rows; row += kBlockRows) {
      multiply_block<T, kLanes, kVectors, kBlockRows>(tile, row, col);
    }
    for (; row < rows; ++row) multiply_block<T, kLanes, kVectors, 1>(tile, row, col);
  }
  if constexpr (kLanes * kVectors > 1) {
    if (col < tile.c.cols) multiply_columns<T, kLanes * kVectors / 2, 1>(tile, col);
  }
}

// Integer sums may be reordered, so a matrix times a vector vectorises along the sum.
template <class T>
void multiply_by_vector(const TileProduct& tile) {
  const auto& [alpha, beta, count, a, b, c] = tile;
  for (int64_t i = 0; i < count; ++i) {
    const T* y = reinterpret_cast<const T*>(b.data) + i * b.step;
    for (int64_t row = 0; row < c.rows; ++row) {
      const T* x = reinterpret_cast<const T*>(a.data) + i * a.step + row * a.row_stride;
      T& z = reinterpret_cast<T*>(c.data)[i * c.step + row * c.row_stride];
      T sum = beta != 0 ? z : 0;
      for (int64_t k = 0; k < a.cols; ++k) sum += x[k] * y[k];
      z = sum;
    }
  }
}

template <class T>
void multiply_tile(const TileProduct& tile) {
  if constexpr (std::is_integral_v<T>) {
    constexpr int64_t kLeastVectorSum = 16;
    if (tile.c.cols == 1 && tile.a.cols >= kLeastVectorSum && tile.a.col_stride == 1 &&
        tile.b.row_stride == 1) {
      multiply_by_vector<T>(tile);
      return;
    }
  }
  multiply_columns<T, hn::MaxLanes(hn::ScalableTag<T>()), 2>(tile, 0);
}

// Signed integers wrap as the unsigned do.
TileKernel find_register_kernel(DType dtype) {
  if (is_float(dtype)) return size_of(dtype) == 4 ? multiply_tile<float> : multiply_tile<double>;
  return size_of(dtype) == 4 ? multiply_tile<uint32_t> : multiply_tile<uint64_t>;
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_register_kernel);

TileKernel register_kernel(DType dtype) {
  return HWY_DYNAMIC_DISPATCH(find_register_kernel)(dtype);
}

}  // namespace nd4j::cpu
#endif
