// A scanner carries a State along a line: it absorbs each element in turn, and value() is the
// output there. A backend may instead total a run of elements in any grouping and merge that into
// the state, wherever regroups() says that this changes nothing but rounding.
#pragma once

#include <limits>

#include "ops/reducers.hpp"

namespace nd4j::functors {

// Every sum or product of some of a run's elements has a magnitude in [low, high].
struct Reach {
  double low;
  double high;
};

// With a margin for rounding.
constexpr double kSafelyFinite = 0x1p1022;
constexpr double kSafelyNormal = 0x1p-1020;

template <class Functor, class T>
struct Running {
  using Combine = Functor;
  using State = std::conditional_t<std::integral<T>, T, double>;
  static constexpr int kIdentity = std::same_as<Functor, Add> ? 0 : 1;
  static constexpr bool kNeedsReach = false;

  // Adding to -0 keeps the sign of either zero.
  ND4J_HOST_DEVICE static State start() { return kIdentity == 0 ? -State{0} : State{1}; }
  ND4J_HOST_DEVICE static State merge(State a, State b) { return Functor{}(a, b); }
  ND4J_HOST_DEVICE static State absorb(State a, State x) { return merge(a, x); }
  ND4J_HOST_DEVICE static T value(State state) { return static_cast<T>(state); }
  ND4J_HOST_DEVICE static bool regroups(State /*before*/, Reach /*run*/) { return true; }
};

// Integers wrap alike in any grouping, and float32 values cannot overflow a float64 sum.
template <class T>
struct RunningSum : Running<Add, T> {};

template <>
struct RunningSum<double> {
  using Combine = Add;
  using State = Sum<double>::State;
  static constexpr int kIdentity = 0;
  static constexpr bool kNeedsReach = true;

  ND4J_HOST_DEVICE static State start() { return {-0.0, 0}; }
  ND4J_HOST_DEVICE static State merge(State a, State b) { return Sum<double>::merge(a, b); }
  ND4J_HOST_DEVICE static State absorb(State a, double x) { return Sum<double>::absorb(a, x); }

  // What `sum` lacks, as a term that is safe to add even to -0 or an infinity.
  ND4J_HOST_DEVICE static double correction(State state) {
    return std::abs(state.error) > 0 ? state.error : -0.0;
  }
  ND4J_HOST_DEVICE static double value(State state) { return state.sum + correction(state); }

  ND4J_HOST_DEVICE static bool regroups(State before, Reach run) {
    if (before.sum != before.sum) return true;
    return (IsFinite{}(before.sum) ? std::abs(before.sum) : 0) + run.high < kSafelyFinite;
  }
};

template <class T>
struct RunningProduct : Running<Multiply, T> {};

template <std::floating_point T>
struct RunningProduct<T> : Running<Multiply, T> {
  static constexpr bool kNeedsReach = true;

  // Otherwise [0, 1e200, 1e200] could give 0 * inf, and an underflow could be undone.
  ND4J_HOST_DEVICE static bool regroups(double before, Reach run) {
    if (before != before) return true;
    if (before == 0) return run.high < kSafelyFinite;
    const double size = IsFinite{}(before) ? std::abs(before) : 1;
    return run.high * (size > 1 ? size : 1) < kSafelyFinite &&
           run.low * (size < 1 ? size : 1) > kSafelyNormal;
  }
};

}  // namespace nd4j::functors
