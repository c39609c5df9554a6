// The oracles here take inputs whose shapes fit together.
#pragma once

#include "harness/call.hpp"

namespace conformance {

Call concat(const std::vector<Array>& xs, int32_t axis);
Call stack(const std::vector<Array>& xs, int32_t axis);
Call to_flattened(const std::vector<Array>& xs, int32_t order);

}  // namespace conformance
