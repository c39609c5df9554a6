// The sums that a metric needs. add() puts one pair of elements into each of kSums sums. V is a
// scalar on CUDA and a vector on the CPU, and `Math` has the functions that it lacks operators for.
//
// A pair of zeros adds nothing, so kernels pad with them. Exchanging x and y changes no result.
#pragma once

#include "base/host_device.hpp"

namespace nd4j::terms {

// Elements are float or double, or uint64_t where `kTakesIntegers`.
template <int kCount, bool kIntegers = false>
struct Sums {
  static constexpr int kSums = kCount;
  static constexpr bool kTakesIntegers = kIntegers;

  // What elements are widened to first.
  template <class Element>
  using Number = Element;
};

struct Products : Sums<1, true> {
  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    sums[0] = Math::multiply_add(x, y, sums[0]);
  }
};

// Subtracting first is what keeps near rows accurate, however far they lie from the origin.
struct SquaredGaps : Sums<1> {
  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    const V gap = Math::subtract(x, y);
    sums[0] = Math::multiply_add(gap, gap, sums[0]);
  }
};

struct Gaps : Sums<1> {
  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    sums[0] = Math::add(sums[0], Math::abs(Math::subtract(x, y)));
  }
};

struct Mismatches : Sums<1, true> {
  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    sums[0] = Math::add(sums[0], Math::one_if_unequal(x, y));
  }
};

// A NaN shows in the gaps, so the maximum need not keep it.
struct GapsAndMaxima : Sums<2> {
  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    Gaps::add<Math>(sums, x, y);
    sums[1] = Math::add(sums[1], Math::max(x, y));
  }
};

// The squared sides of the triangle that x and y span, and their product.
struct Triangle : Sums<4> {
  enum { kXx, kYy, kGaps, kXy };

  // No float32 overflows or vanishes when it is squared in float64.
  template <class Element>
  using Number = double;

  template <class Math, class V>
  ND4J_HOST_DEVICE static void add(V* sums, const V& x, const V& y) {
    Products::add<Math>(sums + kXx, x, x);
    Products::add<Math>(sums + kYy, y, y);
    SquaredGaps::add<Math>(sums + kGaps, x, y);
    Products::add<Math>(sums + kXy, x, y);
  }
};

}  // namespace nd4j::terms
