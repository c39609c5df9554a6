// From random words to uniform, exponential and normal variates. The logarithm, sine and cosine are
// short series on the narrow ranges needed here. Made of correctly rounded operations alone, they
// have the same bits on every machine, which no maths library promises.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

#include "dtype/dtype.hpp"
#include "ops/math.hpp"
#include "random/philox.hpp"

namespace nd4j::random {

// In [0, 1): as many of the word's top bits as the float has digits.
ND4J_HOST_DEVICE float unit(uint32_t word) {
  return static_cast<float>(static_cast<int32_t>(word >> 8)) * 0x1p-24F;
}

ND4J_HOST_DEVICE double unit(uint64_t word) {
  // AVX2 cannot convert 64-bit integers, so 52 bits become a fraction and the 53rd is added.
  const auto from_one_to_two = std::bit_cast<double>(math::bits(1.0) | word >> 12);
  return (from_one_to_two - 1) + std::bit_cast<double>(-(word >> 11 & 1) & math::bits(0x1p-53));
}

// In (0, 1], for a logarithm. The float has 31 bits near 0, which is where the tails come from.
ND4J_HOST_DEVICE float positive_unit(uint32_t word) {
  return (static_cast<float>(static_cast<int32_t>(word >> 1)) + 0.5F) * 0x1p-31F;
}

ND4J_HOST_DEVICE double positive_unit(uint64_t word) { return unit(word) + 0x1p-53; }

// Taylor series in x squared, of atanh(x)/x, sin(x)/x and cos(x).
enum class Series : uint8_t { atanh, sin, cos };

constexpr double coefficient(Series series, int term) {
  if (series == Series::atanh) return 1.0 / (2 * term + 1);
  double factorial = 1;
  for (int i = 2; i <= 2 * term + (series == Series::sin ? 1 : 0); ++i) factorial *= i;
  return (term % 2 == 0 ? 1 : -1) / factorial;
}

template <Series kSeries, int kTerm = 0, std::floating_point T>
ND4J_HOST_DEVICE T sum_series(T square) {
  // These leave less than half a ULP, for atanh up to 0.172 and the others up to pi/4.
  constexpr int kTerms = sizeof(T) == 4 ? 5 : kSeries == Series::atanh ? 10 : 9;
  constexpr auto kCoefficient = static_cast<T>(coefficient(kSeries, kTerm));
  if constexpr (kTerm + 1 == kTerms) {
    return kCoefficient;
  } else {
    return kCoefficient + square * sum_series<kSeries, kTerm + 1>(square);
  }
}

// -log(u) for a normal number up to 1.
template <std::floating_point T>
ND4J_HOST_DEVICE T minus_log(T u) {
  using Bits = BitsOf<T>;
  constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
  constexpr Bits kFractionMask = (Bits{1} << kFractionBits) - 1;
  constexpr auto kRootHalf = std::bit_cast<Bits>(std::numbers::sqrt2_v<T> / 2);
  // u = m / 2^halvings, with m from sqrt(1/2) up to sqrt(2).
  const Bits distance = kRootHalf + kFractionMask - math::bits(u);
  const auto m = std::bit_cast<T>(math::bits(u) + (distance & ~kFractionMask));
  // From this float on the step is 1, so an integer in its fraction is that much above it.
  constexpr auto kWhole = static_cast<T>(kFractionMask + 1);
  const T halvings = std::bit_cast<T>(math::bits(kWhole) | distance >> kFractionBits) - kWhole;
  const T s = (m - 1) / (m + 1);
  return halvings * std::numbers::ln2_v<T> - 2 * s * sum_series<Series::atanh>(s * s);
}

template <class T>
struct Point {
  T x;
  T y;
};

// The cosine and sine of the angle that is the word's fraction of a whole turn.
template <std::floating_point T>
ND4J_HOST_DEVICE Point<T> on_circle(BitsOf<T> word) {
  using Bits = BitsOf<T>;
  constexpr Bits kHalfTurn = Bits{1} << (8 * sizeof(T) - 1);
  // The top two bits of this name the nearest axis, and the others the angle from it.
  const Bits turned = word + kHalfTurn / 4;
  const T angle = (unit(turned << 2) - T{0.5}) * (std::numbers::pi_v<T> / 2);
  const Bits cosine = math::bits(sum_series<Series::cos>(angle * angle));
  const Bits sine = math::bits(angle * sum_series<Series::sin>(angle * angle));
  const Bits swap = (cosine ^ sine) & -(turned >> (8 * sizeof(T) - 2) & 1);
  return {std::bit_cast<T>(cosine ^ swap ^ ((turned + kHalfTurn / 2) & kHalfTurn)),
          std::bit_cast<T>(sine ^ swap ^ (turned & kHalfTurn))};
}

// A source gives each logical position its variate. This one gives the word itself.
template <std::unsigned_integral W>
struct Words {
  using Word = W;
  using Variate = W;

  ND4J_HOST_DEVICE static W at(const Stream& stream, uint64_t position, uint64_t attempt) {
    return stream.word<W>(position, attempt);
  }
};

// Standard normals by Box and Muller's method. Positions 2i and 2i+1 share their two words.
template <std::floating_point T>
struct Normals {
  using Word = BitsOf<T>;
  using Variate = T;

  ND4J_HOST_DEVICE static Point<T> pair(Word even, Word odd) {
    const T radius = std::sqrt(2 * minus_log(positive_unit(even)));
    const Point<T> direction = on_circle<T>(odd);
    return {radius * direction.x, radius * direction.y};
  }

  ND4J_HOST_DEVICE static T at(const Stream& stream, uint64_t position, uint64_t attempt) {
    Point<T> both;
    if constexpr (sizeof(T) == 4) {
      const auto words = stream.word<uint64_t>(position / 2, attempt);
      both = pair(static_cast<Word>(words), static_cast<Word>(words >> 32));
    } else {
      const Block words = stream.block(position / 2, attempt);
      both = pair(words.low, words.high);
    }
    return position % 2 == 0 ? both.x : both.y;
  }
};

}  // namespace nd4j::random
