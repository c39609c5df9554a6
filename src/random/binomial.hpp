// Exact binomial draws, in a time that is bounded whatever the number of trials.
#pragma once

#include <cmath>
#include <numbers>

#include "random/variates.hpp"

namespace nd4j::random {

// Both methods count the rarer outcome.
struct Trials {
  int64_t count;
  double p;  // of the rarer outcome, so at most 1/2
  bool counts_failures;

  double mean() const { return static_cast<double>(count) * p; }
  double odds() const { return p / (1 - p); }

  ND4J_HOST_DEVICE int64_t successes(int64_t rarer) const {
    return counts_failures ? count - rarer : rarer;
  }
};

// The rejection method's hat holds from this mean on.
constexpr double kLeastRejectionMean = 10;

// Walks up the probabilities from 0 until they pass a uniform draw.
class BinomialSearch {
 public:
  using Result = int64_t;

  explicit BinomialSearch(const Trials& trials)
      : trials_(trials),
        odds_(trials.odds()),
        chance_of_none_(std::exp(static_cast<double>(trials.count) * std::log1p(-trials.p))) {}

  ND4J_HOST_DEVICE int64_t at(const Stream& stream, uint64_t position) const {
    for (uint64_t attempt = 0;; ++attempt) {
      double left = unit(stream.block(position, attempt).low);
      double chance = chance_of_none_;
      // Rounding can leave the sum of all chances just short of the draw, which is then made again.
      for (int64_t k = 0; chance > 0; ++k) {
        if (left < chance) return trials_.successes(k);
        left -= chance;
        chance *= odds_ * static_cast<double>(trials_.count - k) / static_cast<double>(k + 1);
      }
    }
  }

 private:
  Trials trials_;
  double odds_;
  double chance_of_none_;
};

// log(k!) less Stirling's (k + 1/2) log(k + 1) - (k + 1) + log(2 pi)/2.
ND4J_HOST_DEVICE double stirling_error(double k) {
  const double next = k + 1;
  // From here on, the series below is exact to float64.
  if (k >= 16) {
    const double inverse = 1 / next;
    const double s = inverse * inverse;
    return (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - (1.0 / 1680 - s / 1188) * s) * s) * s) * inverse;
  }
  double factorial = 1;
  for (int i = 2; i <= k; ++i) factorial *= i;
  return std::log(factorial / std::sqrt(2 * std::numbers::pi)) - (k + 0.5) * std::log(next) + next;
}

// BTRS, from Hoermann, "The generation of binomial random variates", with its names and constants.
// It works in distances from the mode, which float64 holds exactly even for 2^63 trials.
class BinomialRejection {
 public:
  using Result = int64_t;

  explicit BinomialRejection(const Trials& trials)
      : trials_(trials), mode_(static_cast<int64_t>(trials.mean() + trials.p)) {
    const double deviation = std::sqrt(trials.mean() * (1 - trials.p));
    below_ = static_cast<double>(mode_);
    above_ = static_cast<double>(trials.count - mode_);
    b_ = 1.15 + 2.53 * deviation;
    a_ = -0.0873 + 0.0248 * b_ + 0.01 * trials.p;
    c_ = (trials.mean() - below_) + 0.5;
    alpha_ = (2.83 + 5.1 / b_) * deviation;
    v_r_ = 0.92 - 4.2 / b_;
    slope_ = std::log(trials.odds() * (above_ + 1) / (below_ + 1));
    mode_error_ = stirling_error(below_) + stirling_error(above_);
  }

  ND4J_HOST_DEVICE int64_t at(const Stream& stream, uint64_t position) const {
    for (uint64_t attempt = 0;; ++attempt) {
      const Block bits = stream.block(position, attempt);
      const double u = unit(bits.low) - 0.5;
      const double v = positive_unit(bits.high);
      const double to_edge = 0.5 - std::abs(u);
      const double distance = std::floor((2 * a_ / to_edge + b_) * u + c_);
      if (distance < -below_ || distance > above_) continue;
      if ((to_edge >= 0.07 && v <= v_r_) ||
          std::log(v * alpha_ / (a_ / (to_edge * to_edge) + b_)) <= log_chance(distance)) {
        return trials_.successes(mode_ + static_cast<int64_t>(distance));
      }
    }
  }

 private:
  // Relative to the mode's. No term is much larger than the distance, so little cancels.
  ND4J_HOST_DEVICE double log_chance(double distance) const {
    const double rarer = below_ + distance;
    const double others = above_ - distance;
    return distance * slope_ - (rarer + 0.5) * std::log1p(distance / (below_ + 1)) -
           (others + 0.5) * std::log1p(-distance / (above_ + 1)) + mode_error_ -
           stirling_error(rarer) - stirling_error(others);
  }

  Trials trials_;
  int64_t mode_;
  double below_;  // how many outcomes lie on each side of the mode
  double above_;
  double a_;
  double b_;
  double c_;
  double alpha_;
  double v_r_;
  double slope_;
  double mode_error_;
};

}  // namespace nd4j::random
