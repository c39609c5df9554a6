// A few values in a thread's registers, of a dtype that is known only at run time. One branch on
// the dtype serves them all, and every thread takes the same one.
#pragma once

#include <array>
#include <bit>

#include "elements.cuh"

namespace nd4j::cuda {

// Each value lies in the low bytes of a Word: uint32_t, or uint64_t where any dtype needs that.
template <class Word, size_t kCount = 32 / sizeof(Word)>
using Values = std::array<Word, kCount>;

template <class T, class Word>
__device__ __forceinline__ T from_word(Word word) {
  return cast<T>(std::bit_cast<Stored<T>>(static_cast<BitsOf<T>>(word)));
}

template <class Word, class T>
__device__ __forceinline__ Word to_word(T value) {
  return std::bit_cast<BitsOf<T>>(cast<Stored<T>>(value));
}

// Calls visit(T{}) for the type of `dtype`, which must fit a Word.
template <class Word, class Visit>
__device__ __forceinline__ void with_type_in(DType dtype, const Visit& visit) {
  with_type(dtype, [&]<class T>(T zero) {
    if constexpr (sizeof(T) <= sizeof(Word)) visit(zero);
  });
}

// Calls visit with a zero of the unsigned type of `size` bytes, which must fit a Word.
template <class Word, class Visit>
__device__ __forceinline__ void with_size_in(int size, const Visit& visit) {
  if (size == sizeof(Word)) {
    visit(Word{});
  } else if (sizeof(Word) == 8 && size == 4) {
    visit(uint32_t{});
  } else if (size == 2) {
    visit(uint16_t{});
  } else {
    visit(uint8_t{});
  }
}

// device_cast(), but a NaN keeps its sign to and from float16, which signbit and copysign show.
template <class To, class From>
__device__ __forceinline__ To signed_cast(From value) {
  const To result = device_cast<To>(value);
  if constexpr (std::same_as<From, Float16> && std::same_as<To, float>) {
    return std::bit_cast<float>(std::bit_cast<uint32_t>(result) | (value.bits & 0x8000U) << 16);
  } else if constexpr (std::same_as<From, float> && std::same_as<To, Float16>) {
    return {static_cast<uint16_t>(result.bits | (std::bit_cast<uint32_t>(value) >> 16 & 0x8000U))};
  } else {
    return result;
  }
}

template <class To, class From, class Word, size_t kCount>
__device__ __forceinline__ void cast_words(Values<Word, kCount>& values) {
#pragma unroll
  for (Word& word : values) word = to_word<Word>(signed_cast<To>(from_word<From>(word)));
}

template <class To, class From, size_t kCount>
__device__ __forceinline__ std::array<To, kCount> cast_all(const std::array<From, kCount>& values) {
  std::array<To, kCount> results;
#pragma unroll
  for (size_t i = 0; i < kCount; ++i) results[i] = signed_cast<To>(values[i]);
  return results;
}

// One of four types that hold every T exactly. Casts go through it, so that the code grows with the
// number of dtypes and not with its square.
template <class T, class Word>
using Widened =
    std::conditional_t<std::integral<T>,
                       std::conditional_t<std::same_as<T, Word>, Word, std::make_signed_t<Word>>,
                       std::conditional_t<std::same_as<T, double>, double, float>>;

// Out of line, because a kernel casts in many places.
template <class Word, size_t kCount>
[[gnu::noinline]] __device__ Values<Word, kCount> cast_values(Values<Word, kCount> values,
                                                              DType from, DType to) {
  DType widened = DType::none;
  with_type_in<Word>(from, [&]<class From>(From) {
    cast_words<Widened<From, Word>, From>(values);
    widened = dtype_of<Widened<From, Word>>;
  });
  with_type_in<Word>(widened, [&]<class From>(From) {
    if constexpr (std::same_as<From, Widened<From, Word>>) {
      with_type_in<Word>(to, [&]<class To>(To) { cast_words<To, From>(values); });
    }
  });
  return values;
}

template <class Word, size_t kCount>
__device__ __forceinline__ void convert(Values<Word, kCount>& values, DType from, DType to) {
  if (from != to) values = cast_values(values, from, to);
}

// From one dtype to another, rounding to `via` on the way.
struct Conversion {
  DType from;
  DType via;
  DType to;

  template <class Word, size_t kCount>
  __device__ __forceinline__ void operator()(Values<Word, kCount>& values) const {
    convert(values, from, via);
    convert(values, via, to);
  }
};

// Elements of `size` bytes. Nothing waits for them until they are used.
template <class Word, size_t kCount>
__device__ __forceinline__ Values<Word, kCount> gather(const std::byte* data, int size,
                                                       const std::array<int32_t, kCount>& offsets) {
  Values<Word, kCount> values;
  with_size_in<Word>(size, [&]<class Bits>(Bits) {
#pragma unroll
    for (size_t i = 0; i < kCount; ++i) values[i] = load<Bits>(data, offsets[i]);
  });
  return values;
}

// Writes the values whose bits are set in `wanted`.
template <class Word, size_t kCount>
__device__ __forceinline__ void scatter(std::byte* data, int size,
                                        const std::array<int32_t, kCount>& offsets,
                                        const Values<Word, kCount>& values, unsigned wanted) {
  with_size_in<Word>(size, [&]<class Bits>(Bits) {
#pragma unroll
    for (size_t i = 0; i < kCount; ++i) {
      if ((wanted >> i & 1) != 0) {
        reinterpret_cast<Bits*>(data)[offsets[i]] = static_cast<Bits>(values[i]);
      }
    }
  });
}

}  // namespace nd4j::cuda
