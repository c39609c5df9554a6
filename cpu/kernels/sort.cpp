#include "kernels/sort.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sort.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Key>
struct SortLoops {
  using Code = KeyCode<Key>;
  using Tag = hn::CappedTag<Key, kKeyLanes<Key>>;
  static constexpr int64_t kLanes = hn::MaxLanes(Tag());

  template <auto kFunction>
  static void recode(Key* to, const Key* from, int64_t count, const Code& given) {
    const Code code = given;  // which the stores cannot change
#pragma omp simd
    for (int64_t i = 0; i < count; ++i) to[i] = static_cast<Key>((code.*kFunction)(from[i]));
  }

  // Puts keys[i] and keys[i + gap] in order for each i in [begin, end), and ties by their places.
  template <bool kStable>
  static HWY_INLINE void exchange(Key* keys, Key* places, int64_t begin, int64_t end, int64_t gap) {
    const Tag tag;
    for (int64_t i = begin; i < end; i += kLanes) {
      const auto a = hn::LoadU(tag, keys + i);
      const auto b = hn::LoadU(tag, keys + i + gap);
      if constexpr (kStable) {
        const auto from_a = hn::LoadU(tag, places + i);
        const auto from_b = hn::LoadU(tag, places + i + gap);
        const auto swap = hn::Or(hn::Gt(a, b), hn::And(hn::Eq(a, b), hn::Gt(from_a, from_b)));
        hn::StoreU(hn::IfThenElse(swap, b, a), tag, keys + i);
        hn::StoreU(hn::IfThenElse(swap, a, b), tag, keys + i + gap);
        hn::StoreU(hn::IfThenElse(swap, from_b, from_a), tag, places + i);
        hn::StoreU(hn::IfThenElse(swap, from_a, from_b), tag, places + i + gap);
      } else {
        hn::StoreU(hn::Min(a, b), tag, keys + i);
        hn::StoreU(hn::Max(a, b), tag, keys + i + gap);
      }
    }
  }

  // Batcher's merge exchange, a sorting network for any length. Each pass pairs rows `gap` apart,
  // taking every other run of `run` rows. All three count keys here.
  template <bool kStable>
  static void network(Key* keys, Key* places, int64_t length, int64_t width) {
    const int64_t top = static_cast<int64_t>(std::bit_floor<uint64_t>(length - 1)) * width;
    for (int64_t run = top; run >= width; run /= 2) {
      for (int64_t next = top, gap = run, first = 0; gap > 0;
           gap = next - run, next /= 2, first = run) {
        const int64_t end = length * width - gap;
        for (int64_t i = first; i < end; i += 2 * run) {
          exchange<kStable>(keys, places, i, std::min(i + run, end), gap);
        }
      }
    }
  }

  static void sort_columns(Key* keys, Key* places, int64_t length, int64_t width) {
    if (places == nullptr) {
      network<false>(keys, places, length, width);
      return;
    }
    const Tag tag;
    for (int64_t row = 0; row < length; ++row) {
      for (int64_t i = 0; i < width; i += kLanes) {
        hn::StoreU(hn::Set(tag, static_cast<Key>(row)), tag, places + row * width + i);
      }
    }
    network<true>(keys, places, length, width);
  }

  static void column_minima(Key* least, int64_t width, const Key* keys, int64_t count) {
    const Tag tag;
    std::copy_n(keys, width, least);
    int64_t row = width;
    for (; row + width <= count; row += width) {
      for (int64_t i = 0; i < width; i += kLanes) {
        const auto key = hn::LoadU(tag, keys + row + i);
        hn::StoreU(hn::Min(hn::LoadU(tag, least + i), key), tag, least + i);
      }
    }
    for (int64_t i = 0; row + i < count; ++i) least[i] = std::min(least[i], keys[row + i]);
  }

  static int64_t select(int64_t* places, const Key* keys, int64_t count, Key bound, int64_t ties) {
    const Tag tag;
    const auto bounds = hn::Set(tag, bound);
    int64_t found = 0;
    const auto consider = [&](int64_t i) {
      if (keys[i] < bound || (keys[i] == bound && ties-- > 0)) places[found++] = i;
    };
    int64_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      const auto some = hn::LoadU(tag, keys + i);
      const auto hits = ties > 0 ? hn::Not(hn::Gt(some, bounds)) : hn::Lt(some, bounds);
      uint8_t lanes[8] = {};
      hn::StoreMaskBits(tag, hits, lanes);
      for (unsigned left = lanes[0]; left != 0; left &= left - 1) {
        consider(i + std::countr_zero(left));
      }
    }
    for (; i < count; ++i) consider(i);
    return found;
  }

  static void advance(int64_t* places, const Key* probed, const Key* wanted, int64_t count,
                      int64_t step, bool right, const Code& given) {
    const Code code = given;
    const int64_t on_tie = right ? step : 0;
#pragma omp simd
    for (int64_t i = 0; i < count; ++i) {
      const Key key = code.rank(probed[i]);
      places[i] += (key < wanted[i] ? step : 0) | (key == wanted[i] ? on_tie : 0);
    }
  }

  static constexpr SortKernels<Key> kKernels{recode<&Code::encode>,
                                             recode<&Code::decode>,
                                             recode<&Code::rank>,
                                             sort_columns,
                                             column_minima,
                                             select,
                                             advance};
};

const SortKernels<int32_t>& find_narrow_sort() { return SortLoops<int32_t>::kKernels; }
const SortKernels<int64_t>& find_wide_sort() { return SortLoops<int64_t>::kKernels; }

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_narrow_sort);
HWY_EXPORT(find_wide_sort);

template <>
const SortKernels<int32_t>& sort_kernels() {
  return HWY_DYNAMIC_DISPATCH(find_narrow_sort)();
}

template <>
const SortKernels<int64_t>& sort_kernels() {
  return HWY_DYNAMIC_DISPATCH(find_wide_sort)();
}

}  // namespace nd4j::cpu
#endif
