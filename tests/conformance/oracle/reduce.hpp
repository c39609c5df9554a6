// The reductions and the index reductions.
#pragma once

#include <optional>

#include "harness/call.hpp"
#include "harness/coverage.hpp"

namespace conformance {

// The "few ULP of the sum of magnitudes" that a sum or a mean may be off by.
inline constexpr Value kSumUlps = 4;

// What a float64 variance may be off by. Narrower ones are worked out in float64, and rounded once.
inline constexpr Value kSpreadUlps = 1024;

struct Reduction {
  std::optional<Axes> axes = std::nullopt;  // nothing means all of them
  bool keep_dims = false;
  Dtype dtype = 0;
  double correction = 0;
};

inline Reduction along(const Axes& axes) { return {axes}; }

// Of both families.
std::vector<CoveredOp> reduce_ops();

Call reduce(const std::string& name, const Array& x, const Reduction& how = {});

}  // namespace conformance
