// A reducer works in two tiers. A short run of elements, at most 512, is cast to Partial values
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

template <class T>
struct Product : Folding<Multiply, T, T, T, 1> {
  using Accumulator = Product;
};

// mantissa * 2^exponent. The mantissa starts in [1, 2), unless it is zero, infinite or NaN.
struct Scaled {
  Scaled() = default;
  ND4J_HOST_DEVICE Scaled(double m, int64_t e) : mantissa(m), exponent(e) {}

  ND4J_HOST_DEVICE explicit Scaled(double x) {
    constexpr int64_t kExponentBits = int64_t{0x7ff} << 52;
    const bool tiny = std::abs(x) < 0x1p-900;  // a subnormal has no exponent to read
    const auto bits = std::bit_cast<int64_t>(x * (tiny ? 0x1p128 : 1.0));
    const int64_t field = bits & kExponentBits;
    const int64_t own = ((field == 0) | (field == kExponentBits))
                            ? 1023
                            : static_cast<int64_t>(static_cast<uint64_t>(field) >> 52);
    mantissa = std::bit_cast<double>(bits - ((own - 1023) << 52));
    exponent = own - (tiny ? 1023 + 128 : 1023);
  }

  double mantissa;
  int64_t exponent;
};

// Floats multiply with the exponent kept apart. Otherwise one group of factors could overflow and
// another vanish, and give NaN for a product as plain as 2 * 0.5 * 2 * 0.5 * ...
template <std::floating_point T>
struct Product<T> {
  using Accumulator = Product;
  using Partial = Scaled;
  using State = Scaled;
  using Result = T;

  ND4J_HOST_DEVICE static Scaled neutral() { return {1, 0}; }
  ND4J_HOST_DEVICE static Scaled start() { return neutral(); }
  ND4J_HOST_DEVICE static Scaled combine(Scaled a, Scaled b) {
    return {a.mantissa * b.mantissa, a.exponent + b.exponent};
  }
  ND4J_HOST_DEVICE static Scaled merge(Scaled a, Scaled b) {
    const Scaled product(a.mantissa * b.mantissa);
    return {product.mantissa, product.exponent + a.exponent + b.exponent};
  }
  ND4J_HOST_DEVICE static Scaled absorb(Scaled a, Scaled b) { return merge(a, b); }

  // The power goes on in two halves, since it may lie outside float64 where the result does not.
  ND4J_HOST_DEVICE static T finish(Scaled state, int64_t /*count*/) {
    const int64_t exponent = Minimum{}(Maximum{}(state.exponent, int64_t{-2000}), int64_t{2000});
    const auto power = [](int64_t e) { return std::bit_cast<double>((e + 1023) << 52); };
    return static_cast<T>(state.mantissa * power(exponent / 2) * power(exponent - exponent / 2));
  }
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
