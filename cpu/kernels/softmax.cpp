#include "kernels/softmax.hpp"

#include <algorithm>
#include <limits>

#include "softmax/tally.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/softmax.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/softmax_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

// A row's last vector steps back over its neighbour to end at the edge. So that z may be x, it is
// read first, and it overwrites nothing that the neighbour has yet to read.
template <class T, class L, bool kAcross>
struct SoftmaxLoops {
  using V = typename L::V;
  using Weight = tally::Weight<V>;
  static constexpr int64_t kCount = L::kCount;
  static constexpr T kWeightless = -std::numeric_limits<T>::infinity();

  // This many terms are added plainly, and only their total is compensated.
  static constexpr int64_t kRun = 8;

  static T* row_of(const Tile& tile, int64_t row) {
    return reinterpret_cast<T*>(tile.data) + row * tile.row_stride;
  }

  // Kahan's step. `excess` is by how much the sum is too large.
  static HWY_INLINE void absorb(Weight& sum, V& excess, const Weight& run) {
    const V term = run.below - excess;
    const V next = sum.below + term;
    excess = (next - sum.below) - term;
    sum = {next, sum.ties + run.ties};
  }

  // The weight of a vector, whose first `overlap` lanes belong to its neighbour. With kKeeps the
  // ratios go to z. Shares need only the total, so ties are then summed like the others.
  template <bool kKeeps>
  static HWY_INLINE Weight weigh(T* z, const T* x, const V& peak, int64_t overlap) {
    const V values = L::load(x);
    const V ratios = L::decay(values - peak);
    if constexpr (!kKeeps) return tally::weigh(values, peak, ratios);
    L::store(overlap == 0 ? ratios : L::splice(overlap, values, ratios), z);
    return {ratios, V(-0.0)};
  }

  static HWY_INLINE T peak_of_row(const T* x, int64_t length) {
    V peaks[] = {L::load(x + length - kCount), V(kWeightless), V(kWeightless), V(kWeightless)};
    int64_t i = 0;
    for (; i + 4 * kCount <= length; i += 4 * kCount) {
#pragma GCC unroll 4
      for (int j = 0; j < 4; ++j) peaks[j] = L::larger(peaks[j], L::load(x + i + j * kCount));
    }
    for (; i + kCount <= length; i += kCount) peaks[0] = L::larger(peaks[0], L::load(x + i));
    return L::largest(L::larger(L::larger(peaks[0], peaks[1]), L::larger(peaks[2], peaks[3])));
  }

  // It starts fetching as many elements from `ahead`.
  template <bool kKeeps>
  static HWY_INLINE T rest_of_row(T* z, const T* x, int64_t length, const V& peak, const T* ahead) {
    const int64_t overlap = -length & (kCount - 1);
    const int64_t last = length - kCount;
    Weight sum{V(0), V(0)};
    V excess(0);
    if (overlap != 0) {
      const Weight tail = weigh<kKeeps>(z + last, x + last, peak, overlap);
      sum = {L::splice(overlap, V(0), tail.below), L::splice(overlap, V(0), tail.ties)};
    }
    for (int64_t i = 0; i <= last;) {
      Weight run{V(0), V(-0.0)};
      for (const int64_t end = std::min(last + 1, i + kRun * kCount); i < end; i += kCount) {
        __builtin_prefetch(ahead + i);
        run = run + weigh<kKeeps>(z + i, x + i, peak, 0);
      }
      absorb(sum, excess, run);
    }
    return tally::Weight<T>{L::total(sum.below), kKeeps ? 0 : L::total(sum.ties)}.rest();
  }

  template <bool kKeeps>
  static void tally_rows(const Tile& z, const Tile& x, TileShape shape, Tallies<T>& tallies) {
    for (int64_t row = 0; row < shape.rows; ++row) {
      tallies.peaks[row] = peak_of_row(row_of(x, row), shape.cols);
    }
    for (int64_t row = 0; row < shape.rows; ++row) {
      tallies.sums[row] = rest_of_row<kKeeps>(row_of(z, row), row_of(x, row), shape.cols,
                                              V(tallies.peaks[row]), row_of(x, row + shape.rows));
    }
  }

  // The running sums of one vector of columns.
  struct Running {
    T below[kCount];
    T ties[kCount];
    T excess[kCount];
  };

  template <bool kKeeps>
  static HWY_INLINE void weigh_columns(Tile z, Tile x, int64_t first, int64_t end, int64_t col,
                                       int64_t overlap, const T* peaks, Running& running) {
    const V peak = L::load(peaks + col);
    Weight sum{V(0), V(-0.0)};
    for (int64_t row = first; row < end; ++row) {
      sum = sum + weigh<kKeeps>(row_of(z, row) + col, row_of(x, row) + col, peak, overlap);
    }
    V excess(0);
    if (first != 0) {
      const Weight run = sum;
      sum = {L::load(running.below), L::load(running.ties)};
      excess = L::load(running.excess);
      absorb(sum, excess, run);
    }
    L::store(sum.below, running.below);
    L::store(sum.ties, running.ties);
    L::store(excess, running.excess);
  }

  template <bool kKeeps>
  static void tally_columns(const Tile& z, const Tile& x, TileShape shape, Tallies<T>& tallies) {
    const int64_t overlap = -shape.cols & (kCount - 1);
    const int64_t last = shape.cols - kCount;
    const int64_t vectors = (shape.cols + overlap) / kCount;
    for (int64_t first = 0; first < shape.rows; first += kRun) {
      const int64_t end = std::min(shape.rows, first + kRun);
      for (int64_t i = 0; i < vectors; ++i) {
        const int64_t col = std::min(i * kCount, last);
        V peak = first == 0 ? V(kWeightless) : L::load(tallies.peaks + col);
        for (int64_t row = first; row < end; ++row) {
          peak = L::larger(peak, L::load(row_of(x, row) + col));
        }
        L::store(peak, tallies.peaks + col);
      }
    }
    Running running[kMostSoftmaxLines / kCount];
    for (int64_t first = 0; first < shape.rows; first += kRun) {
      const int64_t end = std::min(shape.rows, first + kRun);
      if (overlap != 0) {
        weigh_columns<kKeeps>(z, x, first, end, last, overlap, tallies.peaks, running[vectors - 1]);
      }
      for (int64_t i = 0; i * kCount <= last; ++i) {
        weigh_columns<kKeeps>(z, x, first, end, i * kCount, 0, tallies.peaks, running[i]);
      }
    }
    for (int64_t i = 0; i < vectors; ++i) {
      const Weight sum{L::load(running[i].below), L::load(running[i].ties)};
      L::store(sum.rest(), tallies.sums + std::min(i * kCount, last));
    }
  }

  template <bool kKeeps>
  static void tally_into(const Tile& z, const Tile& x, TileShape shape, Tallies<T>& tallies) {
    if constexpr (kAcross) {
      tally_columns<kKeeps>(z, x, shape, tallies);
    } else {
      tally_rows<kKeeps>(z, x, shape, tallies);
    }
  }

  static void tally(const Tile& x, TileShape shape, Tallies<T>& tallies) {
    tally_into<false>(x, x, shape, tallies);
  }

  static void settle(SoftmaxForm form, int64_t lines, Tallies<T>& tallies) {
    for (int64_t i = lines; i % kCount != 0; ++i) tallies.peaks[i] = tallies.sums[i] = 0;
    for (int64_t i = 0; i < lines; i += kCount) {
      L::store(tally::factor(form, L::load(tallies.peaks + i), L::load(tallies.sums + i)),
               tallies.sums + i);
    }
  }

  // z = result(x, peak, factor).
  static HWY_INLINE void map(Tile to, Tile from, TileShape shape, const Tallies<T>& tallies,
                             const auto& result) {
    const int64_t last = shape.cols - kCount;
    for (int64_t row = 0; row < shape.rows; ++row) {
      T* z = row_of(to, row);
      const T* x = row_of(from, row);
      const V peak(tallies.peaks[kAcross ? 0 : row]);
      const V factor(tallies.sums[kAcross ? 0 : row]);
      const auto at = [&](int64_t i) {
        return result(L::load(x + i), kAcross ? L::load(tallies.peaks + i) : peak,
                      kAcross ? L::load(tallies.sums + i) : factor);
      };
      const V tail = at(last);
      for (int64_t i = 0; i < last; i += kCount) L::store(at(i), z + i);
      L::store(tail, z + last);
    }
  }

  HWY_FLATTEN static void emit(SoftmaxForm form, const Tile& z, const Tile& x, TileShape shape,
                               const Tallies<T>& tallies) {
    if (form == SoftmaxForm::shares) {
      map(z, x, shape, tallies,
          [](V value, V peak, V factor) { return L::decay(value - peak) * factor; });
    } else {
      map(z, x, shape, tallies, [](V value, V peak, V factor) { return (value - peak) - factor; });
    }
  }

  static void shares(const Tile& z, const Tile& x, TileShape shape) {
    Tallies<T> tallies;
    tally_into<true>(z, x, shape, tallies);
    settle(SoftmaxForm::shares, kAcross ? shape.cols : shape.rows, tallies);
    map(z, z, shape, tallies, [](V ratio, V /*peak*/, V factor) { return ratio * factor; });
  }

  static constexpr SoftmaxKernels<T> kKernels{tally, settle, emit, shares};
};

template <template <class> class L, bool kAcross>
constexpr SoftmaxKernelPair kPair{SoftmaxLoops<float, L<float>, kAcross>::kKernels,
                                  SoftmaxLoops<double, L<double>, kAcross>::kKernels};

const SoftmaxKernelPair& find_softmax(bool across) {
  return across ? kPair<SoftmaxLanes, true> : kPair<SoftmaxLanes, false>;
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_softmax);

const SoftmaxKernelPair& softmax_kernels(LinesAs lines) {
  // Scalars gain nothing from a wider target.
  if (lines == LinesAs::short_rows) {
    return HWY_STATIC_DISPATCH(kPair)<HWY_STATIC_DISPATCH(SoftmaxScalars), false>;
  }
  return HWY_DYNAMIC_DISPATCH(find_softmax)(lines == LinesAs::columns);
}

}  // namespace nd4j::cpu
#endif
