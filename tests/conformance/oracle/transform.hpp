// The transforms that draw nothing.
#pragma once

#include "harness/call.hpp"
#include "harness/coverage.hpp"

namespace conformance {

std::vector<CoveredOp> transform_ops();

// An op that takes parameters gets everyday ones.
Call transform(const std::string& name, const Array& x);
Call transform(const std::string& name, const Array& x, const std::vector<nd4j_scalar>& parameters);

}  // namespace conformance
