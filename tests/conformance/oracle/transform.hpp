// The transforms that take no parameters.
#pragma once

#include "harness/call.hpp"
#include "harness/coverage.hpp"

namespace conformance {

std::vector<CoveredOp> transform_ops();

Call transform(const std::string& name, const Array& x);

}  // namespace conformance
