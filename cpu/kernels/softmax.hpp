// The loops of the softmax family, on tiles of the compute type with a col_stride of 1.
// `z` is `x` or apart from it.
#pragma once

#include "kernels/move.hpp"
#include "ops/softmax_ops.hpp"

namespace nd4j::cpu {

// In one tile.
constexpr int64_t kMostSoftmaxLines = 512;

// These fill the widest vector. Only a tile of short rows has fewer.
constexpr int64_t kLeastSoftmaxColumns = 16;

enum class LinesAs : uint8_t { rows, short_rows, columns };

// One entry for each line of a tile, as softmax/tally.hpp describes them.
template <class T>
struct alignas(kCacheLineBytes) Tallies {
  T peaks[kMostSoftmaxLines];
  T sums[kMostSoftmaxLines];  // the rests, and then the factors
};

template <class T>
struct SoftmaxKernels {
  void (*tally)(const Tile& x, TileShape shape, Tallies<T>& tallies);

  // Turns rests into factors.
  void (*settle)(SoftmaxForm form, int64_t lines, Tallies<T>& tallies);

  // Writes the shares or their logarithms.
  void (*emit)(SoftmaxForm form, const Tile& z, const Tile& x, TileShape shape,
               const Tallies<T>& tallies);

  // The three above in one, for the shares of whole lines. It takes each exponential once.
  void (*shares)(const Tile& z, const Tile& x, TileShape shape);
};

struct SoftmaxKernelPair {
  SoftmaxKernels<float> float32;
  SoftmaxKernels<double> float64;
};

const SoftmaxKernelPair& softmax_kernels(LinesAs lines);

}  // namespace nd4j::cpu
