#pragma once

#include <cstddef>
#include <cstdint>

namespace nd4j::cpu {

// The stride counts elements.
struct StridedRun {
  std::byte* data;
  int64_t stride;
};

template <class T>
void pick_as(StridedRun to, StridedRun from, StridedRun places, int64_t count) {
  auto* picked = reinterpret_cast<T*>(to.data);
  const auto* source = reinterpret_cast<const T*>(from.data);
  const auto* place = reinterpret_cast<const int64_t*>(places.data);
  if (to.stride == 1 && from.stride == 1 && places.stride == 1) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; ++i) picked[i] = source[place[i]];
    return;
  }
  for (int64_t i = 0; i < count; ++i) {
    picked[i * to.stride] = source[place[i * places.stride] * from.stride];
  }
}

// to[i] = from[places[i]], for elements of `size` bytes and int64 places.
inline void pick(int64_t size, StridedRun to, StridedRun from, StridedRun places, int64_t count) {
  const auto loop = size == 1   ? pick_as<uint8_t>
                    : size == 2 ? pick_as<uint16_t>
                    : size == 4 ? pick_as<uint32_t>
                                : pick_as<uint64_t>;
  loop(to, from, places, count);
}

}  // namespace nd4j::cpu
