// A metric names the Terms that it sums, and finish() turns the sums over `count` pairs into its
// result.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include "reduce3/terms.hpp"

namespace nd4j::metrics {

template <class Sums>
struct Total {
  using Terms = Sums;

  template <class T>
  ND4J_HOST_DEVICE static T finish(const T* sums, int64_t /*count*/) {
    return sums[0];
  }
};

using Dot = Total<terms::Products>;
using Manhattan = Total<terms::Gaps>;

struct Euclidean {
  using Terms = terms::SquaredGaps;

  template <class T>
  ND4J_HOST_DEVICE static T finish(const T* sums, int64_t /*count*/) {
    return std::sqrt(sums[0]);
  }
};

struct Hamming {
  using Terms = terms::Mismatches;

  template <class T>
  ND4J_HOST_DEVICE static auto finish(const T* sums, int64_t count) {
    using Real = std::conditional_t<std::integral<T>, double, T>;
    return static_cast<Real>(sums[0]) / static_cast<Real>(count);
  }
};

// A maximum less a minimum is a gap, so this is 1 - minima/maxima without the cancellation.
struct Jaccard {
  using Terms = terms::GapsAndMaxima;

  template <class T>
  ND4J_HOST_DEVICE static T finish(const T* sums, int64_t /*count*/) {
    const T ratio = sums[0] / sums[1];
    return sums[0] == 0 ? 0 : ratio;
  }
};

// NaN stays NaN.
template <class T>
ND4J_HOST_DEVICE T clamped(T value, T low, T high) {
  const T raised = value < low ? low : value;
  return raised > high ? high : raised;
}

// A row's length. Where its squares have overflowed or vanished, it has no known direction.
ND4J_HOST_DEVICE double length_or_nan(double squares) {
  using Limits = std::numeric_limits<double>;
  return std::sqrt(((squares > 0) & (squares <= Limits::max())) ? squares : Limits::quiet_NaN());
}

// Where each row meets many others, the cosines first scale it to length 1. They are then the
// metric `OfUnitRows`, which has one sum and not four.
template <class Metric>
concept ScalesRows = requires {
  typename Metric::OfUnitRows;
};

ND4J_HOST_DEVICE double unit_scale(double squares) { return 1 / length_or_nan(squares); }

template <class T>
ND4J_HOST_DEVICE T scaled(T element, double scale) {
  return static_cast<T>(element * scale);
}

template <bool kDistance>
struct Cosine {
  using Terms = terms::Triangle;

  // At a small angle 1 - cosine cancels, so the law of cosines gives it from the third side.
  ND4J_HOST_DEVICE static double finish(const double* sums, int64_t /*count*/) {
    const double x = length_or_nan(sums[Terms::kXx]);
    const double y = length_or_nan(sums[Terms::kYy]);
    const bool near = sums[Terms::kGaps] < sums[Terms::kXy];
    const double versine = (sums[Terms::kGaps] - (x - y) * (x - y)) / 2;
    const double ratio = (near ? versine : sums[Terms::kXy]) / (x * y);
    const double result = near == kDistance ? ratio : 1 - ratio;
    return kDistance ? clamped(result, 0.0, 2.0) : clamped(result, -1.0, 1.0);
  }

  struct OfUnitRows {
    using Terms = std::conditional_t<kDistance, terms::SquaredGaps, terms::Products>;

    template <class T>
    ND4J_HOST_DEVICE static T finish(const T* sums, int64_t /*count*/) {
      return kDistance ? clamped<T>(sums[0] / 2, 0, 2) : clamped<T>(sums[0], -1, 1);
    }
  };
};

using CosineSimilarity = Cosine<false>;
using CosineDistance = Cosine<true>;

template <class Metric>
struct ForAllPairs {
  using Type = Metric;
};

template <ScalesRows Metric>
struct ForAllPairs<Metric> {
  using Type = typename Metric::OfUnitRows;
};

// Whether a backend needs kernels for this metric on this type of element.
template <class Metric, class Element>
constexpr bool kTakes = std::floating_point<Element> || Metric::Terms::kTakesIntegers;

}  // namespace nd4j::metrics
