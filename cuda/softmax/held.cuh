// The elements of a line that one thread holds, moved from and to memory of any dtype.
#pragma once

#include <array>
#include <limits>

#include "elementwise/values.cuh"
#include "softmax/pass.hpp"

namespace nd4j::cuda {

// Calls visit(U{}) for the type of a float dtype.
template <class Visit>
__device__ __forceinline__ void with_float_type(DType dtype, const Visit& visit) {
  with_type(dtype, [&]<class U>(U zero) {
    if constexpr (std::floating_point<U> || HalfFloat<U>) visit(zero);
  });
}

// Whether the family computes in T for inputs of type From.
template <class From, class T>
constexpr bool kComputesIn = signature_for(SoftmaxRow::rule, dtype_of<From>).compute == dtype_of<T>;

// A thread's elements lie `members` apart along the line, singly or in packets.
template <class T, int kHeld>
struct Holding {
  using Values = std::array<T, kHeld>;

  // Where along the line an element lies.
  __device__ __forceinline__ int64_t step(int i) const {
    const int within = packed ? i % kSoftmaxPacket : 0;
    return first + ((i - within) * members + within);
  }

  // Past the line's end the values are -inf, which has no weight.
  template <class From>
  __device__ __forceinline__ Values read(const std::byte* line, int64_t stride) const {
    const Stored<From>* from = reinterpret_cast<const Stored<From>*>(line) + first * stride;
    // All the loads start before any value is converted, so that they are in flight together.
    std::array<Stored<From>, kHeld> stored{};
    if (packed) {
#pragma unroll
      for (int i = 0; i < kHeld; i += kSoftmaxPacket) {
        if (i >= count) continue;
        const auto packet =
            *reinterpret_cast<const Packet<Stored<From>, kSoftmaxPacket>*>(from + i * members);
#pragma unroll
        for (int j = 0; j < kSoftmaxPacket; ++j) stored[i + j] = packet.values[j];
      }
    } else {
#pragma unroll
      for (int i = 0; i < kHeld; ++i) {
        if (i < count) stored[i] = from[i * members * stride];
      }
    }
    Values values;
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      values[i] =
          i < count ? device_cast<T>(cast<From>(stored[i])) : -std::numeric_limits<T>::infinity();
    }
    return values;
  }

  __device__ __forceinline__ Values read(const std::byte* data, DType dtype, int64_t offset,
                                         int64_t stride) const {
    Values values{};
    with_type(dtype, [&]<class From>(From) {
      if constexpr (kComputesIn<From, T>) {
        values = read<From>(data + offset * int64_t{sizeof(From)}, stride);
      }
    });
    return values;
  }

  // The values are rounded to `rounded` on their way.
  __device__ __forceinline__ void write(std::byte* data, DType dtype, DType rounded, int64_t offset,
                                        int64_t stride, Values values) const {
    if (rounded != dtype) {
      with_float_type(rounded, [&]<class Via>(Via) {
        if constexpr (sizeof(Via) == 2 && kComputesIn<Via, T>) {
#pragma unroll
          for (T& value : values) value = device_cast<T>(device_cast<Via>(value));
        }
      });
    }
    with_float_type(dtype, [&]<class To>(To) {
      To* to = reinterpret_cast<To*>(data) + offset + first * stride;
      const auto converted = cast_all<To>(values);
      if (packed) {
#pragma unroll
        for (int i = 0; i + kSoftmaxPacket <= kHeld; i += kSoftmaxPacket) {
          Packet<To, kSoftmaxPacket> packet;
#pragma unroll
          for (int j = 0; j < kSoftmaxPacket; ++j) packet.values[j] = converted[i + j];
          if (i < count) *reinterpret_cast<Packet<To, kSoftmaxPacket>*>(to + i * members) = packet;
        }
      } else {
#pragma unroll
        for (int i = 0; i < kHeld; ++i) {
          if (i < count) to[i * members * stride] = converted[i];
        }
      }
    });
  }

  int64_t first;  // the step of the first element
  int members;
  int count;  // how many lie within the line
  bool packed;
};

}  // namespace nd4j::cuda
