// Every extreme is the least key, where a key is an element or its magnitude with some bits
// flipped. One kernel then serves min, max and the largest magnitude, and both the signed and the
// unsigned integers of a width. A sum of magnitudes is likewise a sum of keys.
#pragma once

#include <bit>

#include "ops/norms.hpp"

namespace nd4j::cuda::reduce {

struct KeyForm {
  // T is a float, or an unsigned type that holds the element zero-extended.
  template <class T>
  ND4J_HOST_DEVICE T key_of(T element) const {
    using Bits = BitsOf<T>;
    const auto bits = std::bit_cast<Bits>(element);
    const auto own_sign = static_cast<Bits>(sign);
    Bits size = bits & ~own_sign;
    if constexpr (std::integral<T>) size = size != bits ? own_sign - size : size;
    return std::bit_cast<T>(size ^ static_cast<Bits>(flip));
  }

  uint64_t flip = 0;
  uint64_t sign = 0;  // the element's sign bit where its magnitude is wanted, and otherwise 0
};

constexpr uint64_t top_bit(DType dtype) { return uint64_t{1} << (8 * size_of(dtype) - 1); }

enum class Seeks : uint8_t { no_extreme, least, largest, largest_magnitude };

template <class R, class T>
constexpr Seeks kSeeks = [] {
  using namespace functors;
  if (std::same_as<R, Min<T>> || std::same_as<R, ArgMin<T>>) return Seeks::least;
  if (std::same_as<R, Max<T>> || std::same_as<R, ArgMax<T>>) return Seeks::largest;
  if (std::same_as<R, NormMax<T>> || std::same_as<R, ArgNormMax<T>>)
    return Seeks::largest_magnitude;
  return Seeks::no_extreme;
}();

inline KeyForm keys_for(Seeks seeks, DType dtype) {
  const bool largest = seeks != Seeks::least;
  if (dtype == DType::boolean) return {largest ? 1U : 0U};
  const uint64_t top = top_bit(dtype);
  const uint64_t sign = kind_of(dtype) == Kind::unsigned_integer ? 0 : top;
  const uint64_t reversal = !largest ? 0 : is_float(dtype) ? top : 2 * top - 1;
  if (seeks == Seeks::largest_magnitude) return {reversal, sign};
  return {is_float(dtype) ? reversal : reversal ^ sign};
}

}  // namespace nd4j::cuda::reduce
