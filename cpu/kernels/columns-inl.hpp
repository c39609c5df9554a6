// Scans and surveys down the columns of a tile, in lanes. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_COLUMNS_INL
#undef ND4J_CPU_KERNELS_COLUMNS_INL
#else
#define ND4J_CPU_KERNELS_COLUMNS_INL
#endif

#include <hwy/highway.h>

#include "kernels/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class S, class T>
struct Columns {
  using State = typename S::State;
  using Word = std::conditional_t<std::integral<T>, T, double>;

  // A state of two words is kept as two arrays, which needs no shuffles.
  struct alignas(kCacheLineBytes) States {
    static constexpr int64_t kSecond = kMostAcross + kCacheLineBytes / sizeof(Word);
    Word words[kSecond + kMostAcross];

    HWY_INLINE void put(int64_t col, State state) {
      if constexpr (std::same_as<State, Word>) {
        words[col] = state;
      } else {
        words[col] = state.sum;
        words[kSecond + col] = state.error;
      }
    }

    HWY_INLINE State get(int64_t col) const {
      if constexpr (std::same_as<State, Word>) {
        return words[col];
      } else {
        return {words[col], words[kSecond + col]};
      }
    }
  };

  States running;
  States totals;
  double lows[kMostAcross];
  double highs[kMostAcross];

  // The rows are combined plainly, and only their total is compensated. A NaN stays in `highs`.
  template <int kRows>
  HWY_INLINE void survey_column(const T* x, int64_t stride, int64_t col) {
    Word total = x[0];
#pragma GCC unroll 4
    for (int row = 1; row < kRows; ++row) {
      total = typename S::Combine{}(total, Word{x[row * stride]});
    }
    totals.put(col, S::absorb(totals.get(col), total));
    if constexpr (S::kNeedsReach) {
      constexpr bool kSums = S::kIdentity == 0;
      double low = 1;
      double high = kSums ? -0.0 : 1.0;
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) {
        const double size = std::abs(x[row * stride]);
        low *= size < 1 ? size : 1;
        high = kSums ? high + size : high * (size < 1 ? 1 : size);
      }
      if constexpr (!kSums) lows[col] *= low;
      highs[col] = typename S::Combine{}(highs[col], high);
    }
  }

  template <int kRows>
  HWY_INLINE void scan_column(T* z, int64_t z_stride, const T* x, int64_t x_stride, int64_t col) {
    State state = running.get(col);
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) {
      state = S::absorb(state, x[row * x_stride]);
      z[row * z_stride] = S::value(state);
    }
    running.put(col, state);
  }

  // Takes as many groups of kRows as fit, from `row` on. A column's work is apart from the loop,
  // where `omp simd` would keep a State in memory.
  template <bool kScans, bool kSurveys, int kRows>
  HWY_INLINE int64_t take(const Tile& to, const Tile& from, TileShape shape, int64_t row) {
    const int64_t z_stride = to.row_stride;
    const int64_t x_stride = from.row_stride;
    for (; row + kRows <= shape.rows; row += kRows) {
      T* z = reinterpret_cast<T*>(to.data) + row * z_stride;
      const T* x = reinterpret_cast<const T*>(from.data) + row * x_stride;
#pragma omp simd
      for (int64_t col = 0; col < shape.cols; ++col) {
        if constexpr (kSurveys) survey_column<kRows>(x + col, x_stride, col);
        if constexpr (kScans) scan_column<kRows>(z + col, z_stride, x + col, x_stride, col);
      }
    }
    return row;
  }

  template <bool kScans, bool kSurveys>
  HWY_INLINE void take_all(const Tile& z, const Tile& x, TileShape shape) {
    constexpr int kTogether = kSurveys ? 4 : 2;
    take<kScans, kSurveys, 1>(z, x, shape, take<kScans, kSurveys, kTogether>(z, x, shape, 0));
  }

  void begin(int64_t cols, const AcrossRun& run) {
    for (int64_t col = 0; run.scans && col < cols; ++col) {
      running.put(col, run.carries != nullptr ? run.carries[col].as<State>() : S::start());
    }
    for (int64_t col = 0; run.surveys != nullptr && col < cols; ++col) {
      totals.put(col, S::start());
      lows[col] = highs[col] = S::kIdentity;
    }
  }

  void end(int64_t cols, const AcrossRun& run) const {
    for (int64_t col = 0; run.carries != nullptr && col < cols; ++col) {
      run.carries[col].as<State>() = running.get(col);
    }
    for (int64_t col = 0; run.surveys != nullptr && col < cols; ++col) {
      run.surveys[col].total.as<State>() = totals.get(col);
      run.surveys[col].reach = {lows[col], highs[col]};
    }
  }

  static void across(const Tile& z, const Tile& x, TileShape shape, AcrossRun& run) {
    static_assert(sizeof(Columns) <= sizeof(run.states));
    auto& columns = *reinterpret_cast<Columns*>(run.states);
    if (run.first) columns.begin(shape.cols, run);
    if (!run.scans) {
      columns.template take_all<false, true>(z, x, shape);
    } else if (run.surveys != nullptr) {
      columns.template take_all<true, true>(z, x, shape);
    } else {
      columns.template take_all<true, false>(z, x, shape);
    }
    if (run.last) columns.end(shape.cols, run);
  }
};

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
