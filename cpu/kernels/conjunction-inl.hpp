// The loops of a dot product of bools: whether any pair is true in both. The lesser of two bytes is
// 0 unless both are true. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_CONJUNCTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_CONJUNCTION_INL
#undef ND4J_CPU_KERNELS_CONJUNCTION_INL
#else
#define ND4J_CPU_KERNELS_CONJUNCTION_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "kernels/reduce3.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

struct Conjunctions {
  using Tag = hn::CappedTag<uint8_t, 16>;
  static constexpr int64_t kLength = hn::MaxLanes(Tag());

  // No error builds up, so a run is as long as any tile.
  static constexpr int64_t kAlongRun = 1 << 15;

  static HWY_INLINE hn::Vec<Tag> both(const PairFold& fold, int64_t line, int64_t at) {
    const auto* x = reinterpret_cast<const uint8_t*>(fold.x.data) + line * fold.x.stride;
    const auto* y = reinterpret_cast<const uint8_t*>(fold.y.data) + line * fold.y.stride;
    return hn::Min(hn::LoadU(Tag(), x + at), hn::LoadU(Tag(), y + at));
  }

  static HWY_INLINE bool any(hn::Vec<Tag> bytes) {
    return !hn::AllTrue(Tag(), hn::Eq(bytes, hn::Zero(Tag())));
  }

  // It stops soon after the first true pair.
  static HWY_INLINE bool any_in(const PairFold& fold, int64_t lane, int64_t i, int64_t end) {
    for (; i + 2 * kLength <= end; i += 2 * kLength) {
      if (any(hn::Or(both(fold, lane, i), both(fold, lane, i + kLength)))) return true;
    }
    // The last vectors step back to end with the run.
    const int64_t last = end - kLength;
    return any(hn::Or(both(fold, lane, std::min(i, last)), both(fold, lane, last)));
  }

  static void along(const PairFold& given) {
    const PairFold fold = given;
    auto* to = reinterpret_cast<bool*>(fold.sums);
    for (int64_t done = 0; done < fold.depth; done += kAlongRun) {
      const int64_t end = std::min(done + kAlongRun, fold.depth);
      for (int64_t lane = 0; lane < fold.lanes; ++lane) *to++ = any_in(fold, lane, done, end);
    }
  }

  static void across(const PairFold& given) {
    const PairFold fold = given;
    auto* to = reinterpret_cast<uint8_t*>(fold.sums);
    for (int64_t top = 0; top < fold.depth; top += kAcrossRun, to += fold.lanes) {
      const int64_t end = std::min(top + kAcrossRun, fold.depth);
      for (int64_t next = 0; next < fold.lanes; next += kLength) {
        const int64_t lane = std::min(next, fold.lanes - kLength);
        auto found = both(fold, top, lane);
        for (int64_t row = top + 1; row < end; ++row) found = hn::Or(found, both(fold, row, lane));
        hn::StoreU(hn::Min(found, hn::Set(Tag(), 1)), Tag(), to + lane);
      }
    }
  }
};

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
