// Reducers of the elements' magnitudes.
#pragma once

#include "ops/reducer_options.hpp"
#include "ops/reducers.hpp"

namespace nd4j::functors {

template <class T>
struct Norm1 : Sum<T> {
  using Accumulator = Norm1;
  ND4J_HOST_DEVICE static T lift(T x) { return Abs{}(x); }
};

// Unsigned for an integer, since the least one has no magnitude in its own type.
template <class T>
using Magnitude = std::conditional_t<std::signed_integral<T>, BitsOf<T>, T>;

template <class T>
struct NormMax : Max<Magnitude<T>> {
  using Accumulator = NormMax;
  ND4J_HOST_DEVICE static Magnitude<T> lift(T x) { return static_cast<Magnitude<T>>(Abs{}(x)); }
  ND4J_HOST_DEVICE static Magnitude<T> neutral() { return 0; }
  ND4J_HOST_DEVICE static Magnitude<T> start() { return 0; }
};

template <class T>
struct ArgNormMax : ArgMax<Magnitude<T>> {
  using Values = NormMax<T>;
};

template <class T>
using ArgAmax = std::conditional_t<std::is_unsigned_v<T>, ArgMax<T>, ArgNormMax<T>>;

template <class T>
struct SumOfSquares : Sum<T> {
  ND4J_HOST_DEVICE static T lift(T x) { return Square{}(x); }
};

// is_safe() says whether a SumOfSquares of up to 2^20 elements has lost nothing to its range, and
// of_squares() makes a State of one that has not. That is the cheaper way where it can be tried.
template <class T>
struct Norm2;

// The square of any float32 lies well inside float64.
template <>
struct Norm2<float> : Folding<Add, double, double, float, 0> {
  using Accumulator = Norm2;
  ND4J_HOST_DEVICE static double lift(float x) { return Square{}(static_cast<double>(x)); }
  ND4J_HOST_DEVICE static bool is_safe(double squares) {
    return (squares >= 0x1p-100) & IsFinite{}(squares);
  }
  ND4J_HOST_DEVICE static double of_squares(double squares) { return squares; }
  ND4J_HOST_DEVICE static float finish(double squares, int64_t /*count*/) {
    return static_cast<float>(std::sqrt(squares));
  }
};

// Huge and tiny elements are scaled before they are squared. There are three scales, and two states
// merge at the one for the larger elements.
template <>
struct Norm2<double> {
  using Accumulator = Norm2;
  using Total = Sum<double>;
  using Result = double;
  struct State {
    Total::State squares;  // of the elements times `scale`
    double scale;
  };

  // Within these, 2^63 squares add up without overflow, and one that underflows is negligible.
  static constexpr double kHuge = 0x1p480;
  static constexpr double kTiny = 0x1p-480;
  static constexpr double kDown = 0x1p-600;
  static constexpr double kUp = 0x1p600;

  ND4J_HOST_DEVICE static double scale_for(double largest) {
    return largest > kHuge ? kDown : largest < kTiny ? kUp : 1;
  }

  template <size_t kRoom>
  ND4J_HOST_DEVICE static State of_batch(const double (&x)[kRoom], int count) {
    double sizes[kRoom];
    double largest = 0;
    for_each_index<kRoom>([&](int i) {
      sizes[i] = i < count ? std::abs(x[i]) : 0;
      largest = largest > sizes[i] ? largest : sizes[i];
    });
    const double scale = scale_for(largest);
    double squares = 0;
    for_each_index<kRoom>([&](int i) { squares += Square{}(sizes[i] * scale); });
    return {{squares, 0}, scale};
  }

  ND4J_HOST_DEVICE static bool is_safe(Total::State squares) {
    return (squares.sum >= kTiny * kTiny) & (squares.sum <= kHuge * kHuge);
  }
  ND4J_HOST_DEVICE static State of_squares(Total::State squares) { return {squares, 1}; }

  ND4J_HOST_DEVICE static State start() { return {Total::start(), kUp}; }
  ND4J_HOST_DEVICE static State merge(State a, State b) {
    const double scale = a.scale < b.scale ? a.scale : b.scale;
    return {Total::merge(at_scale(a, scale), at_scale(b, scale)), scale};
  }
  ND4J_HOST_DEVICE static double finish(State state, int64_t /*count*/) {
    const double back = state.scale > 1 ? kDown : state.scale < 1 ? kUp : 1;
    return std::sqrt(Total::total(state.squares)) * back;
  }

 private:
  // From two scales away this is too large a value, and still a negligible one.
  ND4J_HOST_DEVICE static Total::State at_scale(State state, double scale) {
    const double step = state.scale == scale ? 1 : kDown;
    return {state.squares.sum * step * step, state.squares.error * step * step};
  }
};

}  // namespace nd4j::functors
