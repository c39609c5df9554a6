// The kernels of threshold encoding, and the table of the whole family's.
#include "kernels/training.hpp"

#include "training/encoding.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/training.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/addition-inl.hpp"
#include "kernels/swap-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class T>
int64_t mark(const std::byte* data, int64_t length, double threshold, uint64_t* bits) {
  constexpr hn::ScalableTag<T> d;
  constexpr int kLanes = hn::MaxLanes(d);
  const T* x = reinterpret_cast<const T*>(data);
  const auto least = static_cast<T>(threshold);
  int64_t count = 0;
  for (; length > 0; length -= 64, x += 64) {
    uint64_t word = 0;
    if (length >= 64) {
      for (int i = 0; i < 64; i += kLanes) {
        uint64_t part = 0;
        hn::StoreMaskBits(d, hn::Abs(hn::LoadU(d, x + i)) >= hn::Set(d, least),
                          reinterpret_cast<uint8_t*>(&part));
        word |= part << i;
      }
    } else {
#pragma GCC unroll 1
      for (int i = 0; i < length; ++i) word |= uint64_t{threshold::reaches(x[i], least)} << i;
    }
    *bits++ = word;
    count += static_cast<int64_t>(hwy::PopCount(word));
  }
  return count;
}

bool spoilt(std::span<const int32_t> entries, uint32_t length, uint32_t& sum) {
  uint32_t faults = 0;
  uint32_t total = 0;
  for (size_t i = 1; i < entries.size(); ++i) {
    faults |= threshold::is_in_range(entries[i], length) ? 0 : 1;
    faults |= threshold::follows(entries[i], entries[i - 1]) ? 0 : 1;
    total += static_cast<uint32_t>(entries[i]);
  }
  sum = total;
  return faults != 0;
}

constexpr TrainingKernels kKernels{add_floats,    add_runs<double>, add_runs<uint64_t>, absorb,
                                   round_totals,  mark<float>,      mark<double>,       spoilt,
                                   draw_partners, swap_runs};

const TrainingKernels& find_training() { return kKernels; }

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_training);

const TrainingKernels& training_kernels() { return HWY_DYNAMIC_DISPATCH(find_training)(); }

}  // namespace nd4j::cpu
#endif
