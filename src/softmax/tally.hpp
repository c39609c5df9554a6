// A line's sum of exponentials is held as exp(peak) * (1 + rest), where `peak` is its greatest
// element. Nothing overflows, and a `rest` far below 1 keeps its digits. An element is itself such
// a tally, with no rest, so the tallies of a line's segments add up just as its elements do.
//
// `rest` is NaN just when the line holds a NaN, and `peak` then means nothing.
#pragma once

#include "ops/math.hpp"
#include "ops/softmax_ops.hpp"

namespace nd4j::tally {

// Elements that equal the peak weigh exactly 1, so they are counted and not summed. That also drops
// the NaN of inf - inf.
template <class V>
struct Weight {
  ND4J_HOST_DEVICE Weight operator+(const Weight& other) const {
    return {below + other.below, ties + other.ties};
  }

  // For the weight of a whole line.
  ND4J_HOST_DEVICE V rest() const { return below + (ties - V(1)); }

  V below;
  V ties;
};

// `ratio` is exp(x - peak).
template <class V>
ND4J_HOST_DEVICE Weight<V> weigh(const V& x, const V& peak, const V& ratio) {
  const auto tied = x == peak;
  return {math::select(tied, V(0), ratio), math::select(tied, V(1), V(0))};
}

// The weight of a segment whose own rest is `rest`, from the weight of its peak.
template <class V>
ND4J_HOST_DEVICE Weight<V> with_rest(const Weight<V>& peak, const V& rest) {
  return {peak.below + (peak.below + peak.ties) * rest, peak.ties};
}

// What a line's results are made from. The shares are exp(x - peak) * factor, their logarithms are
// (x - peak) - factor, and the logarithm of the total is the factor itself.
template <class V>
ND4J_HOST_DEVICE V factor(SoftmaxForm form, const V& peak, const V& rest) {
  const V total = V(1) + rest;
  // An infinite peak leaves the shares undefined.
  if (form == SoftmaxForm::shares) return V(1) / total + peak * V(0);
  // The second term is what rounding the total took from its logarithm.
  const V log_total = math::Functions<V>::log(total) + (rest - (total - V(1))) / total;
  return form == SoftmaxForm::log_shares ? log_total : peak + log_total;
}

}  // namespace nd4j::tally
