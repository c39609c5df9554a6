// How far an element of a result may lie from the oracle's value.
#pragma once

#include <cmath>

#include "harness/elements.hpp"

namespace conformance {

// Zeros, infinities and NaN are exact. A 16-bit float has the error of float32 and one rounding.
inline Value within_ulps(Value count, Dtype dtype, Value exact) {
  if (!is_float(dtype) || exact == 0 || !std::isfinite(exact)) return 0;
  const Dtype computed = arithmetic_dtype(dtype);
  return count * ulp(computed, exact) + (computed == dtype ? 0 : ulp(dtype, exact) / 2);
}

inline Value transcendental_slack(Dtype dtype, Value exact) { return within_ulps(4, dtype, exact); }

// A Value has too few spare bits to round to float64 twice, so there a tie may go either way.
inline Value rounding_slack(Dtype dtype, Value exact) {
  return dtype == ND4J_FLOAT64 ? within_ulps(0.5L, dtype, exact) : 0;
}

}  // namespace conformance
