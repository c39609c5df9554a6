// The random bits of a call. People store seeds, so nothing here may ever change.
#pragma once

#include <concepts>
#include <cstdint>

#include "base/host_device.hpp"

namespace nd4j::random {

// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3".
constexpr int kPhiloxRounds = 10;
constexpr uint32_t kMultiplier0 = 0xD2511F53;
constexpr uint32_t kMultiplier1 = 0xCD9E8D57;
constexpr uint32_t kKeyStep0 = 0x9E3779B9;
constexpr uint32_t kKeyStep1 = 0xBB67AE85;

// 128 bits: a counter, or what Philox makes of it.
struct Block {
  uint64_t low;
  uint64_t high;
};

template <class Word>
constexpr int64_t kWordsPerBlock = sizeof(Block) / sizeof(Word);

ND4J_HOST_DEVICE Block philox(Block counter, uint64_t key) {
  auto x0 = static_cast<uint32_t>(counter.low);
  auto x1 = static_cast<uint32_t>(counter.low >> 32);
  auto x2 = static_cast<uint32_t>(counter.high);
  auto x3 = static_cast<uint32_t>(counter.high >> 32);
  auto key0 = static_cast<uint32_t>(key);
  auto key1 = static_cast<uint32_t>(key >> 32);
  for (int round = 0; round < kPhiloxRounds; ++round, key0 += kKeyStep0, key1 += kKeyStep1) {
    const uint64_t product0 = uint64_t{kMultiplier0} * x0;
    const uint64_t product1 = uint64_t{kMultiplier1} * x2;
    x0 = static_cast<uint32_t>(product1 >> 32) ^ x1 ^ key0;
    x1 = static_cast<uint32_t>(product1);
    x2 = static_cast<uint32_t>(product0 >> 32) ^ x3 ^ key1;
    x3 = static_cast<uint32_t>(product0);
  }
  return {x0 | uint64_t{x1} << 32, x2 | uint64_t{x3} << 32};
}

// A generator's state, and the blocks of the one call that draws with it. The element at a logical
// position takes the word at that position, of the width that its distribution needs. An element
// which that word does not settle takes the same word of attempt 1, 2, and so on.
struct Stream {
  uint64_t seed;
  uint64_t offset;

  ND4J_HOST_DEVICE Block block(uint64_t index, uint64_t attempt = 0) const {
    // No array that fits in memory has 2^48 blocks.
    return philox({index + (attempt << 48), offset}, seed);
  }

  // Words fill a block from its lowest bit.
  template <std::unsigned_integral Word>
  ND4J_HOST_DEVICE Word word(uint64_t position, uint64_t attempt = 0) const {
    const Block bits = block(position / kWordsPerBlock<Word>, attempt);
    const uint64_t first_bit = position % kWordsPerBlock<Word> * 8 * sizeof(Word);
    return static_cast<Word>((first_bit < 64 ? bits.low : bits.high) >> first_bit % 64);
  }
};

}  // namespace nd4j::random
