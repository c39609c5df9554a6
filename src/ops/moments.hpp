// Variance in one pass. Only differences between elements are ever squared, so a mean that dwarfs
// the spread costs no digits, and equal elements give exactly 0.
#pragma once

#include <limits>

#include "ops/reducer_options.hpp"
#include "ops/transforms.hpp"

namespace nd4j::functors {

struct Moments {
  using Accumulator = Moments;

  // The mean is origin + offset. Rounding that sum would lose the digits that the spread is in.
  struct State {
    double count;
    double origin;
    double offset;
    double squares;  // of the deviations from the mean
  };

  // From the sums of `count` differences from an origin, and of their squares. `share` is 1/count.
  // The subtraction loses a factor of `count` at most if the origin is one of the elements.
  ND4J_HOST_DEVICE static State of_sums(double count, double share, double origin, double sum,
                                        double squares) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    const double offset = sum * share;
    const double excess = sum * offset;
    // Squares that have overflowed stay infinite, and do not become NaN.
    return {count, origin, offset, squares - (excess < kLargest ? excess : kLargest)};
  }

  template <size_t kRoom>
  ND4J_HOST_DEVICE static State of_batch(const double (&x)[kRoom], int count) {
    double share = 1;
    double sum = 0;
    double squares = 0;
    for_each_index<kRoom - 1>([&](int before) {
      const bool present = before + 1 < count;
      const double difference = present ? x[before + 1] - x[0] : 0;
      share = present ? 1.0 / (before + 2) : share;
      sum += difference;
      squares += difference * difference;
    });
    return of_sums(count, share, x[0], sum, squares);
  }

  ND4J_HOST_DEVICE static State start() { return {0, 0, 0, 0}; }

  // The update of Chan, Golub and LeVeque. Either side may be empty.
  ND4J_HOST_DEVICE static State merge(State a, State b) {
    const double count = a.count + b.count;
    const double origin = a.count == 0 ? b.origin : a.origin;
    const double gap = (b.origin - origin) + (b.offset - a.offset);
    const double shift = gap * (b.count / (count > 1 ? count : 1));
    return {count, origin, a.offset + shift, a.squares + (b.squares + shift * a.count * gap)};
  }

  // An infinite element leaves the deviations undefined.
  ND4J_HOST_DEVICE static double variance(State state, double correction) {
    const double divisor = state.count - correction;
    const double squares = state.squares < 0 ? 0 : state.squares;  // by underflow
    const bool defined = (divisor > 0) & IsFinite{}(state.origin + state.offset);
    return squares / (defined ? divisor : std::numeric_limits<double>::quiet_NaN());
  }
};

template <class T>
struct Variance : Moments {
  using Result = T;
  ND4J_HOST_DEVICE static T finish(State state, int64_t /*count*/, double correction) {
    return static_cast<T>(variance(state, correction));
  }
};

template <class T>
struct StandardDeviation : Moments {
  using Result = T;
  ND4J_HOST_DEVICE static T finish(State state, int64_t /*count*/, double correction) {
    return static_cast<T>(std::sqrt(variance(state, correction)));
  }
};

}  // namespace nd4j::functors
