// The loops of an index reduction. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_ARG_FOLD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_ARG_FOLD_INL
#undef ND4J_CPU_KERNELS_ARG_FOLD_INL
#else
#define ND4J_CPU_KERNELS_ARG_FOLD_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/fold-inl.hpp"
#include "kernels/move.hpp"
#include "kernels/reduce.hpp"
#include "ops/norms.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class R, class T>
struct ArgFolder {
  using Element = Stored<T>;
  using Value = typename R::Value;
  using Values = typename R::Values;
  using State = typename R::State;

  static constexpr bool kLargest = !std::same_as<R, functors::ArgMin<T>>;

  // As wide as a value, so that one mask selects both.
  using RowNumber = BitsOf<T>;
  static constexpr int64_t kMaxRows = sizeof(T) == 1 ? 256 : 65536;

  static HWY_INLINE Value read(Element x, uint64_t flip) {
    return Folder<Values, T>::lift(x, flip);
  }

  // read() on a vector.
  template <class D>
  static HWY_INLINE hn::Vec<D> load(D tag, const Element* x, [[maybe_unused]] uint64_t flip) {
    const auto elements = hn::LoadU(hn::Rebind<Element, D>(), x);
    if constexpr (std::same_as<T, bool>) {
      return hn::Min(elements, hn::Set(tag, 1));
    } else if constexpr (kTakesKeys<Values, T>) {
      return hn::Xor(elements, hn::Set(tag, static_cast<T>(flip)));
    } else if constexpr (std::same_as<Values, functors::NormMax<T>>) {
      return hn::BitCast(tag, hn::Abs(elements));
    } else {
      return elements;
    }
  }

  // R::beats on vectors. The compiler turns the scalar form of this into branches.
  template <class D>
  static HWY_INLINE hn::Mask<D> beats(D /*tag*/, hn::Vec<D> a, hn::Vec<D> b) {
    if constexpr (std::floating_point<T>) {
      return hn::AndNot(kLargest ? hn::Le(a, b) : hn::Ge(a, b), hn::Eq(b, b));
    } else {
      return kLargest ? hn::Gt(a, b) : hn::Lt(a, b);
    }
  }

  // Lets kRows rows challenge one vector of lanes. `x` is at the first of them, numbered `first`.
  template <int kRows, class D>
  static HWY_INLINE void challenge(D tag, Value* best, RowNumber* best_row, const Element* x,
                                   int64_t stride, int64_t first, uint64_t flip) {
    const hn::Rebind<RowNumber, D> row_tag;
    auto value = hn::LoadU(tag, best);
    auto number = hn::LoadU(row_tag, best_row);
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) {
      const auto candidate = load(tag, x + row * stride, flip);
      const auto wins = beats(tag, candidate, value);
      value = hn::IfThenElse(wins, candidate, value);
      number = hn::IfThenElse(hn::RebindMask(row_tag, wins),
                              hn::Set(row_tag, static_cast<RowNumber>(first + row)), number);
    }
    hn::StoreU(value, tag, best);
    hn::StoreU(number, row_tag, best_row);
  }

  // Takes rows from `row` on in groups of kRows, and returns the first that is left.
  template <int kRows, class D>
  static HWY_INLINE int64_t challenge_rows(D tag, Value* best, RowNumber* best_row,
                                           const Element* x, const Fold& fold, int64_t row,
                                           int64_t rows) {
    const auto step = static_cast<int64_t>(hn::Lanes(tag));
    const int64_t last = fold.lanes - step;
    const int64_t stride = fold.stride;
    const uint64_t flip = fold.flip;
    for (; row + kRows <= rows; row += kRows) {
      // The processor's prefetcher loses track of short rows that are read side by side. Where they
      // adjoin, the next group is fetched from start to end as this one is read.
      const Element* ahead = x + (row + (stride == fold.lanes ? kRows : 0)) * stride;
      // The last vector ends at the last lane. A row that challenges a lane twice changes nothing.
      for (int64_t next = 0; next < last + step; next += step) {
        const int64_t i = std::min(next, last);
        constexpr int64_t kLine = kCacheLineBytes / sizeof(Value);
#pragma GCC unroll 8
        for (int64_t at = 0; at + kLine <= kRows * step; at += kLine)
          hwy::Prefetch(ahead + i * kRows + at);
        challenge<kRows>(tag, best + i, best_row + i, x + row * stride + i, stride, row, flip);
      }
    }
    return row;
  }

  // With the widest vector that the lanes fill.
  template <class D>
  static HWY_INLINE void challenge_all(D tag, Value* best, RowNumber* best_row, const Element* x,
                                       const Fold& fold, int64_t rows) {
    if constexpr (hn::MaxLanes(D()) > 1) {
      if (fold.lanes < static_cast<int64_t>(hn::Lanes(tag))) {
        constexpr size_t kNarrower =
            hn::MaxLanes(D()) * sizeof(Value) > 16 ? 16 / sizeof(Value) : 1;
        challenge_all(hn::CappedTag<Value, kNarrower>(), best, best_row, x, fold, rows);
        return;
      }
    }
    // Row 0 challenges itself, so that a depth of whole groups leaves no single rows.
    const int64_t row =
        hn::MaxLanes(D()) > 1 ? challenge_rows<8>(tag, best, best_row, x, fold, 0, rows) : 1;
    challenge_rows<1>(tag, best, best_row, x, fold, row, rows);
  }

  static void across(const Fold& fold) {
    auto* states = reinterpret_cast<State*>(fold.states);
    alignas(64) Value best[kMaxLanes];
    alignas(64) RowNumber best_row[kMaxLanes];
    for (int64_t first = 0; first < fold.depth; first += kMaxRows) {
      const auto* x = reinterpret_cast<const Element*>(fold.data) + first * fold.stride;
      const int64_t rows = std::min(kMaxRows, fold.depth - first);
      for (int64_t i = 0; i < fold.lanes; ++i) best[i] = read(x[i], fold.flip);
      std::fill_n(best_row, fold.lanes, 0);
      challenge_all(hn::ScalableTag<Value>(), best, best_row, x, fold, rows);
      for (int64_t i = 0; i < fold.lanes; ++i) {
        // Few lanes improve after the first tiles, so this branch is well predicted.
        if (states[i].position < fold.position && !R::beats(best[i], states[i].value)) continue;
        const int64_t depth = first + static_cast<int64_t>(best_row[i]);
        states[i] = R::merge(states[i], {best[i], fold.position + depth * fold.position_stride});
      }
    }
  }

  // Finding an extreme is cheaper than tracking where it is. So a run is cut into pieces, and only
  // the piece with the best extreme is searched for it.
  static constexpr int64_t kPiece = 2048;

  // The first of `count` elements that `extreme` does not beat, or else `count` or more. It looks
  // at 64 at a time, since where the search ends cannot be predicted.
  static HWY_INLINE int64_t first_match(const Element* x, int64_t count, Value extreme,
                                        uint64_t flip) {
    const hn::CappedTag<Value, 32> tag;
    constexpr auto kStep = static_cast<int64_t>(hn::MaxLanes(tag));
    if (kPlainLoops || count < kStep) {
      int64_t i = 0;
      while (i < count && R::beats(extreme, read(x[i], flip))) ++i;
      return i;
    }
    const auto matches_at = [&](int64_t i) HWY_ATTR {
      std::conditional_t<kStep <= 8, uint8_t, std::conditional_t<kStep == 16, uint16_t, uint32_t>>
          bits = 0;
      const auto beaten = beats(tag, hn::Set(tag, extreme), load(tag, x + i, flip));
      hn::StoreMaskBits(tag, beaten, reinterpret_cast<uint8_t*>(&bits));
      return bits ^ ((uint64_t{1} << kStep) - 1);
    };
    int64_t first = 0;
    uint64_t matches = 0;
    for (; first + 64 <= count; first += 64) {
#pragma GCC unroll 16
      for (int64_t i = 0; i < 64; i += kStep) matches |= matches_at(first + i) << i;
      if (matches != 0) return first + std::countr_zero(matches);
    }
    // The last vector ends at the run's end.
    first = std::min(first, count - kStep);
    for (int64_t i = first; i < count; i += kStep) {
      const int64_t at = std::min(i, count - kStep);
      matches |= matches_at(at) << (at - first);
    }
    return first + std::countr_zero(matches);
  }

  // An extreme, and a stretch of elements that holds the first of its kind.
  struct Lead {
    Value extreme;
    int64_t start;
    int64_t length;
  };

  // Each lane notes which four vectors its best came from, so that only those are searched. Unlike
  // Folder's, the extreme may be either zero.
  static HWY_INLINE Lead lead_in(const Element* x, int64_t count, uint64_t flip) {
    if constexpr (sizeof(T) >= 4 && !kPlainLoops) {
      const hn::ScalableTag<Value> tag;
      const hn::RebindToSigned<decltype(tag)> start_tag;
      using Start = hn::TFromD<decltype(start_tag)>;
      constexpr auto kStep = static_cast<int64_t>(hn::MaxLanes(tag));
      const auto better = [](auto a, auto b)
                              HWY_ATTR { return kLargest ? hn::Max(a, b) : hn::Min(a, b); };
      if (const int64_t last = count - 4 * kStep; last >= 0) {
        auto best = hn::Set(tag, Values::start());
        auto starts = hn::Zero(start_tag);
        // Of floats, NaN if an element is, and seldom otherwise.
        auto total = hn::Zero(tag);
        const auto take = [&](int64_t at, auto start) HWY_ATTR {
          const auto a = load(tag, x + at, flip);
          const auto b = load(tag, x + at + kStep, flip);
          const auto c = load(tag, x + at + 2 * kStep, flip);
          const auto d = load(tag, x + at + 3 * kStep, flip);
          const auto next = better(better(a, b), better(c, d));
          const auto wins = kLargest ? hn::Gt(next, best) : hn::Lt(next, best);
          starts = hn::IfThenElse(hn::RebindMask(start_tag, wins), start, starts);
          best = better(best, next);
          if constexpr (std::floating_point<T>) {
            total = hn::Add(total, hn::Add(hn::Add(a, b), hn::Add(c, d)));
          }
        };
        auto start = starts;
        for (int64_t at = 0; at < last; at += 4 * kStep) {
          take(at, start);
          start = hn::Add(start, hn::Set(start_tag, 4 * kStep));
        }
        take(last, hn::Set(start_tag, static_cast<Start>(last)));
        if (hn::AllTrue(tag, hn::Eq(total, total))) {
          const auto extreme = kLargest ? hn::MaxOfLanes(tag, best) : hn::MinOfLanes(tag, best);
          starts = hn::IfThenElse(hn::RebindMask(start_tag, hn::Eq(best, extreme)), starts,
                                  hn::Set(start_tag, kPiece));
          return {hn::GetLane(extreme), hn::GetLane(hn::MinOfLanes(start_tag, starts)), 4 * kStep};
        }
      }
    }
    return {Folder<Values, T>::fold_run(Values::start(), x, count, flip), 0, count};
  }

  // The extreme of a run, and its place in the run.
  static HWY_INLINE State best_of(const Element* x, int64_t count, uint64_t flip) {
    if constexpr (std::same_as<T, bool>) {
      // Nothing beats the first of the better value, and without one all are equal.
      const int64_t at = first_match(x, count, kLargest ? 1 : 0, flip);
      const int64_t place = at < count ? at : 0;
      return {read(x[place], flip), place};
    } else {
      Lead best{Values::start(), 0, 1};
      for (int64_t piece = 0; piece < count; piece += kPiece) {
        const Lead lead = lead_in(x + piece, std::min(kPiece, count - piece), flip);
        if (R::beats(lead.extreme, best.extreme)) {
          best = {lead.extreme, piece + lead.start, lead.length};
        }
      }
      return {best.extreme,
              best.start + first_match(x + best.start, best.length, best.extreme, flip)};
    }
  }

  static void along(const Fold& fold) {
    auto* states = reinterpret_cast<State*>(fold.states);
    const auto* x = reinterpret_cast<const Element*>(fold.data);
    for (int64_t lane = 0; lane < fold.lanes; ++lane) {
      State best = best_of(x + lane * fold.stride, fold.depth, fold.flip);
      best.position = fold.position + best.position * fold.position_stride;
      states[lane] = R::merge(states[lane], best);
    }
  }
};

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
