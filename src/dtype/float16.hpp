// The two 16-bit floats. They only store values: arithmetic happens in float32. The conversions
// select instead of branching, so that loops over them vectorise.
#pragma once

#include <bit>
#include <cstdint>

#include "base/host_device.hpp"

namespace nd4j {

struct Float16 {
  uint16_t bits;

  // Rounds to nearest, ties to even.
  ND4J_HOST_DEVICE static Float16 from(float value) {
    const auto all = std::bit_cast<uint32_t>(value);
    const auto magnitude = static_cast<int32_t>(all & 0x7fffffffU);
    const uint32_t rebiased = (all & 0x7fffffffU) - (112U << 23);
    const uint32_t normal = (rebiased + 0xfffU + ((rebiased >> 13) & 1U)) >> 13;
    // Next to 0.5 a float32 steps by 2^-24, as a subnormal float16 does, so the sum rounds it.
    const uint32_t subnormal =
        std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3f000000U;
    uint32_t result = magnitude < (113 << 23) ? subnormal : normal;
    result = magnitude >= (143 << 23) ? 0x7c00U : result;
    result = magnitude > 0x7f800000 ? 0x7e00U | ((all >> 13) & 0x3ffU) : result;
    return {static_cast<uint16_t>(result | ((all >> 16) & 0x8000U))};
  }

  ND4J_HOST_DEVICE float widen() const {
    const int32_t magnitude = bits & 0x7fff;
    const auto shifted = static_cast<uint32_t>(magnitude) << 13;
    uint32_t result = magnitude < 0x7c00 ? shifted + (112U << 23) : shifted | 0x7f800000U;
    result = magnitude < 0x400 ? std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F)
                               : result;
    return std::bit_cast<float>(result | (static_cast<uint32_t>(bits & 0x8000) << 16));
  }
};

struct BFloat16 {
  uint16_t bits;

  // Rounds to nearest, ties to even.
  ND4J_HOST_DEVICE static BFloat16 from(float value) {
    const auto all = std::bit_cast<uint32_t>(value);
    const uint32_t rounded = value != value ? all | 0x400000U : all + 0x7fffU + ((all >> 16) & 1U);
    return {static_cast<uint16_t>(rounded >> 16)};
  }

  ND4J_HOST_DEVICE float widen() const {
    return std::bit_cast<float>(static_cast<uint32_t>(bits) << 16);
  }
};

}  // namespace nd4j
