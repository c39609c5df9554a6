// The host values that an elementwise op takes besides its operands.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nd4j {

struct MapParameters {
  const std::byte* data(int index) const {
    return reinterpret_cast<const std::byte*>(&bits[index]);
  }
  bool operator==(const MapParameters&) const = default;

  uint64_t bits[2];  // each has a value of the op's compute type in its low bytes, or is 0
};

// How many a functor takes after its inputs.
template <class F>
inline constexpr int kParameterCount = 0;

template <class F>
requires(F::kParameters > 0) inline constexpr int kParameterCount<F> = F::kParameters;

}  // namespace nd4j
