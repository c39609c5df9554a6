#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace nd4j::cpu {

// Sorts a line with few distinct keys, such as labels or bytes, by counting them in a hash table.
template <class Key>
class Census {
 public:
  // False as soon as there are too many, which most lines show at once.
  bool take(const Key* keys, int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
      uint16_t& entry = entry_of(keys[i]);
      if (entry == 0) {
        if (distinct_ == kMostKeys) return false;
        entry = ++distinct_;
        keys_[entry] = keys[i];
        counts_[entry] = 0;
      }
      ++counts_[entry];
    }
    return true;
  }

  // `sort(keys, count)` orders the distinct keys.
  void write_keys(Key* sorted, void (*sort)(Key*, int64_t)) {
    in_order(sort, [&](Key key, int64_t& count) { sorted = std::fill_n(sorted, count, key); });
  }

  // The stable order of the keys that were taken.
  void write_places(int64_t* places, const Key* keys, void (*sort)(Key*, int64_t)) {
    int64_t total = 0;
    in_order(sort, [&](Key, int64_t& count) { total += std::exchange(count, total); });
    for (int64_t i = 0; i < total; ++i) places[counts_[entry_of(keys[i])]++] = i;
  }

 private:
  static constexpr int kMostKeys = 256;
  static constexpr int kSlotBits = 12;  // so sparse that a search rarely takes a second step

  uint16_t& entry_of(Key key) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    uint64_t slot = static_cast<uint64_t>(key) * kGoldenRatio >> (64 - kSlotBits);
    while (slots_[slot] != 0 && keys_[slots_[slot]] != key) slot = (slot + 1) % slots_.size();
    return slots_[slot];
  }

  void in_order(void (*sort)(Key*, int64_t), const auto& visit) {
    std::array<Key, kMostKeys> sorted;
    std::copy_n(&keys_[1], distinct_, sorted.begin());
    sort(sorted.data(), distinct_);
    for (int i = 0; i < distinct_; ++i) visit(sorted[i], counts_[entry_of(sorted[i])]);
  }

  // A slot holds an entry's number, from 1, or 0 while it is free.
  std::array<uint16_t, 1 << kSlotBits> slots_{};
  std::array<Key, kMostKeys + 1> keys_;
  std::array<int64_t, kMostKeys + 1> counts_;
  uint16_t distinct_ = 0;
};

}  // namespace nd4j::cpu
