// Drawing a shuffle's partners, and swapping with them. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_SWAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_SWAP_INL
#undef ND4J_CPU_KERNELS_SWAP_INL
#else
#define ND4J_CPU_KERNELS_SWAP_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "base/integer.hpp"
#include "kernels/philox-inl.hpp"
#include "kernels/training.hpp"
#include "training/swaps.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Out of line, because it is rare and holds a whole scalar Philox.
HWY_NOINLINE inline int64_t lone_partner(const random::Stream& stream, int64_t step) {
  return random::partner_of(stream, step);
}

template <class Word>
HWY_INLINE void draw_from(const random::Stream& stream, int64_t first,
                          std::span<int64_t> partners) {
  constexpr int64_t kPerBlock = random::kWordsPerBlock<Word>;
  const int64_t count = std::ssize(partners);
  random::Block blocks[round_up(kPartnerBatch / kPerBlock, kBatchBlocks)];
  write_batches(stream, first / kPerBlock, ceil_divide(count, kPerBlock), blocks);
  const auto* words = reinterpret_cast<const Word*>(blocks);
  for (int64_t i = 0; i < count; ++i) {
    const random::Partner<Word> partner(words[i], static_cast<Word>(first + i));
    partners[i] = partner.settled() ? partner.index() : lone_partner(stream, first + i);
  }
}

inline void draw_partners(const random::Stream& stream, int64_t first_step,
                          std::span<int64_t> partners) {
  static_assert(random::kNarrowSteps % kPartnerBatch == 0 && kSegmentBlocks % kPartnerBatch == 0);
  if (first_step < random::kNarrowSteps) {
    draw_from<uint32_t>(stream, first_step, partners);
  } else {
    draw_from<uint64_t>(stream, first_step, partners);
  }
}

// Partners are known ahead, so the cache misses of several steps overlap.
template <class Swap>
HWY_INLINE void for_each_pair(Swaps swaps, size_t ahead, const Swap& swap) {
  std::byte* item = swaps.data + swaps.first_step * swaps.stride;
  const size_t last = swaps.partners.size() - 1;
  for (size_t i = 0; i <= last; ++i, item += swaps.stride) {
    swap(item, swaps.data + swaps.partners[i] * swaps.stride,
         swaps.data + swaps.partners[std::min(i + ahead, last)] * swaps.stride);
  }
}

// A run of one to two words is its first word and its last, which may overlap.
template <int kWord, bool kTwo>
void swap_ends(const Swaps& swaps, int64_t bytes) {
  const int64_t tail = bytes - kWord;
  for_each_pair(swaps, 16, [=](std::byte* a, std::byte* b, const std::byte* coming) {
    __builtin_prefetch(coming);
    std::byte held[4][kWord];
    std::memcpy(held[0], a, kWord);
    std::memcpy(held[1], b, kWord);
    if constexpr (kTwo) {
      __builtin_prefetch(coming + tail + kWord - 1);
      std::memcpy(held[2], a + tail, kWord);
      std::memcpy(held[3], b + tail, kWord);
      std::memcpy(a + tail, held[3], kWord);
      std::memcpy(b + tail, held[2], kWord);
    }
    std::memcpy(a, held[1], kWord);
    std::memcpy(b, held[0], kWord);
  });
}

// Runs of 64 bytes or more, a cache line at a time.
inline void swap_long_runs(const Swaps& swaps, int64_t bytes) {
  constexpr hn::ScalableTag<uint64_t> d;
  constexpr int kVectors = 8 / hn::MaxLanes(d);
  using Line = hn::Vec<decltype(d)>[kVectors];
  const auto load = [&](Line& line, const std::byte* from) HWY_ATTR {
    for (auto& vector : line) {
      vector = hn::LoadU(d, reinterpret_cast<const uint64_t*>(from));
      from += sizeof vector;
    }
  };
  const auto store = [&](const Line& line, std::byte* to) HWY_ATTR {
    for (const auto& vector : line) {
      hn::StoreU(vector, d, reinterpret_cast<uint64_t*>(to));
      to += sizeof vector;
    }
  };
  const int64_t tail = bytes - 64;
  const auto swap = [&](std::byte* a, std::byte* b, const std::byte* coming) HWY_ATTR {
    Line lines[4];
    load(lines[2], a + tail);
    load(lines[3], b + tail);
    for (int64_t at = 0; at < tail; at += 64) {
      __builtin_prefetch(coming + at);
      load(lines[0], a + at);
      load(lines[1], b + at);
      store(lines[1], a + at);
      store(lines[0], b + at);
    }
    __builtin_prefetch(coming + bytes - 1);
    store(lines[3], a + tail);
    store(lines[2], b + tail);
  };
  for_each_pair(swaps, 1 + 1024 / bytes, swap);
}

inline void swap_runs(const Swaps& swaps, int64_t bytes) {
  if (bytes == 1) return swap_ends<1, false>(swaps, bytes);
  if (bytes == 4) return swap_ends<4, false>(swaps, bytes);
  if (bytes == 8) return swap_ends<8, false>(swaps, bytes);
  if (bytes < 4) return swap_ends<2, true>(swaps, bytes);
  if (bytes < 8) return swap_ends<4, true>(swaps, bytes);
  if (bytes <= 16) return swap_ends<8, true>(swaps, bytes);
  if (bytes <= 32) return swap_ends<16, true>(swaps, bytes);
  if (bytes <= 64) return swap_ends<32, true>(swaps, bytes);
  swap_long_runs(swaps, bytes);
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
