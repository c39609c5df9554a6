// A reducer works in two tiers. A short run of elements, at most 2^15, is cast to Partial values
// and combined, which is cheap. Each such Partial is then absorbed into a State, which is exact or
// nearly so, so that the error does not grow with the length. States merge, and finish() gives the
// result.
#pragma once

#include <limits>

#include "ops/arithmetic.hpp"
#include "ops/transforms.hpp"

namespace nd4j::functors {

// A reducer whose tiers both use one pairwise functor.
template <class Functor, class PartialType, class StateType, class ResultType, int kNeutral>
struct Folding {
  using Partial = PartialType;
  using State = StateType;
  using Result = ResultType;

  ND4J_HOST_DEVICE static Partial neutral() { return kNeutral; }
  ND4J_HOST_DEVICE static Partial combine(Partial a, Partial b) { return Functor{}(a, b); }
  ND4J_HOST_DEVICE static State start() { return kNeutral; }
  ND4J_HOST_DEVICE static State merge(State a, State b) { return Functor{}(a, b); }
  ND4J_HOST_DEVICE static State absorb(State a, Partial b) { return merge(a, b); }
  ND4J_HOST_DEVICE static Result finish(State state, int64_t /*count*/) {
    return static_cast<Result>(state);
  }
};

template <class T>
using WideInteger =
    std::conditional_t<std::is_unsigned_v<T> && !std::same_as<T, bool>, uint64_t, int64_t>;

template <class T>
struct Sum : Folding<Add, std::conditional_t<sizeof(T) <= 2, int32_t, WideInteger<T>>,
                     WideInteger<T>, WideInteger<T>, 0> {
  using Accumulator = Sum;
};

template <>
struct Sum<float> : Folding<Add, float, double, float, 0> {
  using Accumulator = Sum;
  ND4J_HOST_DEVICE static double total(double state) { return state; }
};

// float64 has no wider type, so its state carries the rounding errors beside the sum.
template <>
struct Sum<double> {
  using Accumulator = Sum;
  using Partial = double;
  using Result = double;
  struct State {
    double sum;
    double error;  // meaningless once `sum` is not finite
  };

  ND4J_HOST_DEVICE static double neutral() { return 0; }
  ND4J_HOST_DEVICE static double combine(double a, double b) { return a + b; }
  ND4J_HOST_DEVICE static State start() { return {0, 0}; }

  // Knuth's two-sum: the error of a floating-point addition is itself a float, found exactly.
  ND4J_HOST_DEVICE static State absorb(State a, double b) {
    const double sum = a.sum + b;
    const double b_share = sum - a.sum;
    return {sum, a.error + ((a.sum - (sum - b_share)) + (b - b_share))};
  }
  ND4J_HOST_DEVICE static State merge(State a, State b) {
    return absorb({a.sum, a.error + b.error}, b.sum);
  }
  ND4J_HOST_DEVICE static double total(State state) {
    return state.sum + (IsFinite{}(state.error) ? state.error : 0);
  }
  ND4J_HOST_DEVICE static double finish(State state, int64_t /*count*/) { return total(state); }
};

// Accumulator names the reducer whose loops this one shares.
template <class T>
struct Mean : Sum<T> {
  ND4J_HOST_DEVICE static T finish(typename Sum<T>::State state, int64_t count) {
    return static_cast<T>(Sum<T>::total(state) / static_cast<double>(count));
  }
};

// float32 multiplies in float64, so that the grouping cannot overflow where the product does not.
template <class T>
using WideFactor = std::conditional_t<std::integral<T>, T, double>;

template <class T>
struct Product : Folding<Multiply, WideFactor<T>, WideFactor<T>, T, 1> {
  using Accumulator = Product;
};

template <class T, bool kLargest>
struct Extreme
    : Folding<std::conditional_t<kLargest, Maximum, Minimum>, Stored<T>, Stored<T>, T, 0> {
  using Accumulator = Extreme;

  ND4J_HOST_DEVICE static Stored<T> neutral() {
    using Limits = std::numeric_limits<T>;
    if constexpr (Limits::has_infinity) {
      return kLargest ? -Limits::infinity() : Limits::infinity();
    } else {
      return kLargest ? Limits::min() : Limits::max();
    }
  }
  ND4J_HOST_DEVICE static Stored<T> start() { return neutral(); }
};

// On bools these are `all` and `any`.
template <class T>
using Min = Extreme<T, false>;
template <class T>
using Max = Extreme<T, true>;

// Finds the position of an extreme. Its states merge in any order to the same answer.
template <class T, bool kLargest>
struct ArgExtreme {
  using Values = Extreme<T, kLargest>;
  using Value = Stored<T>;
  using Result = int64_t;
  struct State {
    Value value;
    int64_t position;
  };

  // Whether `a` is strictly the better one. NaN is the best of all.
  ND4J_HOST_DEVICE static bool beats(Value a, Value b) {
    return !(kLargest ? a <= b : a >= b) & (b == b);
  }

  // The position is past every real one, and leaves room to have an offset added.
  ND4J_HOST_DEVICE static State start() { return {Values::neutral(), int64_t{1} << 62}; }
  ND4J_HOST_DEVICE static State merge(State a, State b) {
    const bool take =
        beats(b.value, a.value) | (!beats(a.value, b.value) & (b.position < a.position));
    return {take ? b.value : a.value, take ? b.position : a.position};
  }
  ND4J_HOST_DEVICE static int64_t finish(State state, int64_t /*count*/) { return state.position; }
};

template <class T>
using ArgMin = ArgExtreme<T, false>;
template <class T>
using ArgMax = ArgExtreme<T, true>;

}  // namespace nd4j::functors
