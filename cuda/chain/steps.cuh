// What each step computes on a tile. float32 and float64 have their code in line. Other dtypes call
// the eager kernels' switch, a row at a time, which keeps the code small.
#pragma once

#include <cstring>
#include <utility>

#include "chain/ports.cuh"
#include "elementwise/apply.cuh"
#include "random/blocks.cuh"

namespace nd4j::cuda::chain {

template <class Word>
using RowValues = Values<Word, kLanes>;

template <class Word>
__device__ __forceinline__ RowValues<Word> row_of(const TileValues<Word>& values, int row) {
  const int first = row * kLanes;
  return {values[first], values[first + 1], values[first + 2], values[first + 3]};
}

// Replaces each row of x by compute(its row, those of the rest).
template <class Word, class Compute, class... Rest>
__device__ __forceinline__ void by_rows(const Compute& compute, TileValues<Word>& x,
                                        const Rest&... rest) {
#pragma unroll
  for (int row = 0; row < kRows<Word>; ++row) {
    const RowValues<Word> results = compute(row_of<Word>(x, row), row_of<Word>(rest, row)...);
#pragma unroll
    for (int lane = 0; lane < kLanes; ++lane) x[row * kLanes + lane] = results[lane];
  }
}

template <class Row, class... Rest>
[[gnu::noinline]] __device__ Row map_row(AnyOp op, const MapParameters& parameters, Row x,
                                         Rest... rest) {
  return op(parameters, x, rest...);
}

// A list's rows are tried one after another, to the last. The first four pairwise ops are the
// commonest by far, so they have a copy from which the mask lets the compiler drop all the others.
template <class List, class T, class Words, class... Rest>
__device__ __forceinline__ void map_floats(int index, const MapParameters& parameters, Words& x,
                                           const Rest&... rest) {
  if constexpr (std::same_as<List, PairwiseOps>) {
    if (index < 4) return apply_in<List, T>(index & 3, parameters, x, rest...);
  }
  apply_in<List, T>(index, parameters, x, rest...);
}

template <class List, class Word, class... Rest>
__device__ __forceinline__ void map(const Program& program, Step step, TileValues<Word>& x,
                                    const Rest&... rest) {
  const MapParameters& parameters = program.parameters[step.inputs[2]];
  if (step.dtype == DType::float32)
    return map_floats<List, float>(step.index, parameters, x, rest...);
  if constexpr (sizeof(Word) == 8) {
    if (step.dtype == DType::float64)
      return map_floats<List, double>(step.index, parameters, x, rest...);
  }
  const AnyOp op(step.index, step.dtype, MixedSigns{step.detail});
  by_rows<Word>([&](const auto&... rows) { return map_row(op, parameters, rows...); }, x, rest...);
}

// Casts between float32 and Other, either way, if that is what the step does.
template <class Other, class Word>
__device__ __forceinline__ bool cast_with_float(DType from, DType to, TileValues<Word>& x) {
  if constexpr (sizeof(Other) <= sizeof(Word)) {
    if (from == dtype_of<Other> && to == DType::float32) {
      cast_words<float, Other>(x);
      return true;
    }
    if (from == DType::float32 && to == dtype_of<Other>) {
      cast_words<Other, float>(x);
      return true;
    }
  }
  return false;
}

template <class Word>
__device__ __forceinline__ void cast_tile(DType from, DType to, TileValues<Word>& x) {
  if (from == to || cast_with_float<Float16, Word>(from, to, x) ||
      cast_with_float<BFloat16, Word>(from, to, x) || cast_with_float<double, Word>(from, to, x)) {
    return;
  }
  by_rows<Word>([&](const RowValues<Word>& row) { return cast_values(row, from, to); }, x);
}

// A bit for each element of the tile that the dropout keeps. Neighbouring lanes share a block.
__device__ __forceinline__ unsigned kept_in_tile(const Drop& drop, Spacing spacing, Tile tile) {
  unsigned kept = 0;
#pragma unroll 1
  for (unsigned left = tile.inside; left != 0;) {
    const int i = __ffs(static_cast<int>(left)) - 1;
    const int lane = i % kLanes;
    const uint32_t number = tile.first + i / kLanes * spacing.rows + lane * spacing.lanes;
    const auto in_block = static_cast<int>(number % kKeptPerBlock);
    const int count = spacing.lanes == 1 ? min(kLanes - lane, kKeptPerBlock - in_block) : 1;
    const unsigned decided = (1U << count) - 1;
    kept |= (kept_in_block(drop.keeps, drop.stream, number / kKeptPerBlock) >> in_block & decided)
            << i;
    left &= ~(decided << i);
  }
  return kept;
}

template <class Word, size_t kIndex>
__device__ __forceinline__ void drop_if_chosen(Step step, const Drop& drop, unsigned kept,
                                               TileValues<Word>& x) {
  using D = std::variant_alternative_t<kIndex, random::Distribution>;
  if constexpr (TakesInput<D>) {
    if constexpr (sizeof(typename D::Input) <= sizeof(Word)) {
      if (step.detail != kIndex) return;
      decltype(D::outcome) outcome;
      std::memcpy(&outcome, &drop.outcome, sizeof outcome);
#pragma unroll
      for (size_t i = 0; i < x.size(); ++i) {
        x[i] = to_word<Word>(outcome((kept >> i & 1) != 0, from_word<typename D::Input>(x[i])));
      }
    }
  }
}

template <class Word, size_t... kIndices>
__device__ __forceinline__ void drop_tile(Step step, const Drop& drop, unsigned kept,
                                          TileValues<Word>& x,
                                          std::index_sequence<kIndices...> /*distributions*/) {
  (drop_if_chosen<Word, kIndices>(step, drop, kept, x), ...);
}

}  // namespace nd4j::cuda::chain
