// The loops of an index reduction. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_ARG_FOLD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_ARG_FOLD_INL
#undef ND4J_CPU_KERNELS_ARG_FOLD_INL
#else
#define ND4J_CPU_KERNELS_ARG_FOLD_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <limits>

#include "kernels/fold-inl.hpp"
#include "kernels/reduce.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class R, class T>
struct ArgFolder {
  using Value = typename R::Value;
  using State = typename R::State;

  // As wide as a value, so that one mask selects both.
  using RowNumber = BitsOf<T>;
  static constexpr int64_t kMaxRows = sizeof(T) == 1 ? 256 : 65536;

  static HWY_INLINE Value read(Value x) { return static_cast<T>(x); }

  template <int kRows>
  static HWY_INLINE void challenge(Value* __restrict best, RowNumber* __restrict best_row,
                                   const Value* __restrict x, const Fold& fold, int64_t first_row) {
    const int64_t lanes = fold.lanes;
    const int64_t stride = fold.stride;
    for (int64_t i = 0; i < lanes; ++i) {
      Value value = best[i];
      RowNumber number = best_row[i];
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) {
        const Value candidate = read(x[(first_row + row) * stride + i]);
        const bool wins = R::beats(candidate, value);
        value = wins ? candidate : value;
        number = wins ? static_cast<RowNumber>(first_row + row) : number;
      }
      best[i] = value;
      best_row[i] = number;
    }
  }

  static void across(const Fold& fold) {
    auto* states = reinterpret_cast<State*>(fold.states);
    alignas(64) Value best[kMaxLanes];
    alignas(64) RowNumber best_row[kMaxLanes];
    for (int64_t first = 0; first < fold.depth; first += kMaxRows) {
      const Value* x = reinterpret_cast<const Value*>(fold.data) + first * fold.stride;
      const int64_t rows = std::min(kMaxRows, fold.depth - first);
      std::transform(x, x + fold.lanes, best, read);
      std::fill_n(best_row, fold.lanes, 0);
      int64_t row = 1;
      for (; !kPlainLoops && row + 4 <= rows; row += 4) challenge<4>(best, best_row, x, fold, row);
      for (; row < rows; ++row) challenge<1>(best, best_row, x, fold, row);
      for (int64_t i = 0; i < fold.lanes; ++i) {
        const int64_t depth = first + static_cast<int64_t>(best_row[i]);
        states[i] = R::merge(states[i], {best[i], fold.position + depth * fold.position_stride});
      }
    }
  }

  // Finding an extreme is cheaper than tracking where it is. So a run is cut into pieces, and only
  // the piece with the best extreme is searched for it.
  static constexpr int64_t kPiece = 2048;

  static HWY_INLINE int64_t first_match(const Value* x, int64_t count, Value extreme) {
    using Index = std::conditional_t<sizeof(T) <= 2, int16_t, int32_t>;
    Index first = kPiece;
    for (Index i = 0; i < static_cast<Index>(count); ++i) {
      first = std::min(first, R::beats(extreme, read(x[i])) ? Index{kPiece} : i);
    }
    return first;
  }

  static void along(const Fold& fold) {
    using Values = typename R::Values;
    auto* states = reinterpret_cast<State*>(fold.states);
    for (int64_t lane = 0; lane < fold.lanes; ++lane) {
      const Value* x = reinterpret_cast<const Value*>(fold.data) + lane * fold.stride;
      Value best = Values::start();
      int64_t best_piece = 0;
      for (int64_t piece = 0; piece < fold.depth; piece += kPiece) {
        const Value extreme = Folder<Values, T>::fold_run(Values::start(), x + piece,
                                                          std::min(kPiece, fold.depth - piece));
        if (R::beats(extreme, best)) {
          best = extreme;
          best_piece = piece;
        }
      }
      const int64_t depth =
          best_piece + first_match(x + best_piece, std::min(kPiece, fold.depth - best_piece), best);
      states[lane] = R::merge(states[lane], {best, fold.position + depth * fold.position_stride});
    }
  }
};

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
