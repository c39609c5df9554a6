// What a reducer may add to the members that reducers.hpp describes, and how a kernel uses each.
#pragma once

#include <cstdint>

#include "base/host_device.hpp"

namespace nd4j::functors {

// lift(x) takes the place of the cast from an element to a Partial.
template <class R, class T>
ND4J_HOST_DEVICE typename R::Partial lifted(T x) {
  if constexpr (requires { R::lift(x); }) {
    return R::lift(x);
  } else {
    return static_cast<typename R::Partial>(x);
  }
}

// of_batch(x, count) gives the State of the first `count` of a few values, at least one. It takes
// the place of Partials, for a reducer that must look at the values together.
template <class R>
concept TakesBatches = requires(const double (&x)[1]) {
  R::of_batch(x, 1);
};

// A loop over a batch, unrolled so that the loop around it vectorises.
template <int kCount, class Visit>
ND4J_HOST_DEVICE void for_each_index(const Visit& visit) {
  if constexpr (kCount > 0) {
    for_each_index<kCount - 1>(visit);
    visit(kCount - 1);
  }
}

// finish() may take the `correction` option as well.
template <class R>
ND4J_HOST_DEVICE typename R::Result finished(typename R::State state, int64_t count,
                                             [[maybe_unused]] double correction) {
  if constexpr (requires { R::finish(state, count, correction); }) {
    return R::finish(state, count, correction);
  } else {
    return R::finish(state, count);
  }
}

}  // namespace nd4j::functors
