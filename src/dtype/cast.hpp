// The conversion between any two dtypes. None traps, and each rounds once.
#pragma once

#include <bit>
#include <limits>

#include "base/host_device.hpp"
#include "dtype/dtype.hpp"

namespace nd4j {

// Rounding to odd marks an inexact value in its last bit, so that rounding it again to a much
// narrower float gives what a single rounding would have.
ND4J_HOST_DEVICE float round_to_odd(double value) {
  const auto bits = std::bit_cast<uint64_t>(value);
  // 14 bits of the fraction stay, which float32 holds exactly even at the least bfloat16.
  constexpr uint64_t kDropped = (uint64_t{1} << 38) - 1;
  return static_cast<float>(
      std::bit_cast<double>((bits | ((bits & kDropped) + kDropped)) & ~kDropped));
}

template <std::integral T>
ND4J_HOST_DEVICE float round_to_odd(T value) {
  if constexpr (sizeof(T) <= 2) {
    return static_cast<float>(value);
  } else if constexpr (sizeof(T) == 4) {
    return round_to_odd(static_cast<double>(value));
  } else {
    constexpr T kDropped = 0x7ff;  // the bits that float64 may lack
    const T odd = (value | ((value & kDropped) + kDropped)) & ~kDropped;
    const auto nearest = static_cast<double>(value);
    return round_to_odd(nearest > -0x1p53 && nearest < 0x1p53 ? nearest : static_cast<double>(odd));
  }
}

template <std::integral To, std::floating_point From>
ND4J_HOST_DEVICE To saturate(From value) {
  using Limits = std::numeric_limits<To>;
  constexpr auto kLow = static_cast<From>(Limits::min());
  constexpr From kPastHigh = static_cast<From>(To{1} << (Limits::digits - 1)) * 2;
  const From in_range = value >= kLow && value < kPastHigh ? value : From{0};
  const To result = value < kLow ? Limits::min() : static_cast<To>(in_range);
  return value >= kPastHigh ? Limits::max() : result;
}

template <class To, class From>
ND4J_HOST_DEVICE To cast(From value) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else if constexpr (HalfFloat<From>) {
    return cast<To>(value.widen());
  } else if constexpr (HalfFloat<To> && std::same_as<From, float>) {
    return To::from(value);
  } else if constexpr (HalfFloat<To>) {
    return To::from(round_to_odd(value));
  } else if constexpr (std::same_as<To, bool>) {
    return value != 0;
  } else if constexpr (std::integral<To> && std::floating_point<From>) {
    return saturate<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

}  // namespace nd4j
