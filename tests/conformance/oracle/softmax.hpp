#pragma once

#include <optional>

#include "harness/call.hpp"

namespace conformance {

// softmax, log_softmax or logsumexp. No list of axes means all of them.
Call softmax(const std::string& name, const Array& x, const std::optional<Axes>& axes,
             bool keep_dims = false);

}  // namespace conformance
