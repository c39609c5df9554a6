// The words of a threshold-encoded gradient. They travel between machines, so nothing here may
// ever change. include/nd4j/training.h names them.
#pragma once

#include <nd4j/training.h>

#include <array>
#include <bit>
#include <cmath>
#include <type_traits>

#include "base/host_device.hpp"

namespace nd4j::threshold {

constexpr int kHeaderWords = ND4J_THRESHOLD_HEADER;
using Header = std::array<uint32_t, kHeaderWords>;

// `entry_sum` is modulo 2^32.
ND4J_HOST_DEVICE Header make_header(int64_t length, int64_t count, double threshold,
                                    uint32_t entry_sum) {
  const auto bits = std::bit_cast<uint64_t>(threshold);
  Header header{};
  header[ND4J_THRESHOLD_TAG] = ND4J_THRESHOLD_FORMAT;
  header[ND4J_THRESHOLD_LENGTH] = static_cast<uint32_t>(length);
  header[ND4J_THRESHOLD_COUNT] = static_cast<uint32_t>(count);
  header[ND4J_THRESHOLD_VALUE_LOW] = static_cast<uint32_t>(bits);
  header[ND4J_THRESHOLD_VALUE_HIGH] = static_cast<uint32_t>(bits >> 32);
  header[ND4J_THRESHOLD_CHECKSUM] = entry_sum;
  for (int i = 0; i < ND4J_THRESHOLD_CHECKSUM; ++i) header[ND4J_THRESHOLD_CHECKSUM] += header[i];
  return header;
}

// What a gradient of T computes in.
template <class T>
using Compute = std::conditional_t<sizeof(T) == sizeof(double), double, float>;

// False for NaN.
template <class T>
ND4J_HOST_DEVICE bool reaches(T value, T threshold) {
  return std::abs(value) >= threshold;
}

// Signs are as good as random, so these two multiply where a branch would be mispredicted.
template <class T>
ND4J_HOST_DEVICE int32_t entry_for(int32_t position, T value) {
  return (position + 1) * (1 - 2 * static_cast<int32_t>(value < 0));
}

// What the sender gives up, and the receiver adds.
template <class T>
ND4J_HOST_DEVICE T amount_of(int32_t entry, T threshold) {
  return threshold * static_cast<T>(entry >> 31 | 1);
}

// Past every length for the entries 0 and -2^31.
ND4J_HOST_DEVICE uint32_t position_of(int32_t entry) {
  const auto bits = static_cast<uint32_t>(entry);
  return (entry < 0 ? -bits : bits) - 1;
}

ND4J_HOST_DEVICE bool is_in_range(int32_t entry, uint32_t length) {
  return position_of(entry) < length;
}

ND4J_HOST_DEVICE bool follows(int32_t entry, int32_t previous) {
  return position_of(entry) > position_of(previous);
}

}  // namespace nd4j::threshold
