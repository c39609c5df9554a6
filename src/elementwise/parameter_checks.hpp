#pragma once

#include <nd4j/dtype.h>

#include <span>

#include "elementwise/parameters.hpp"
#include "ops/op.hpp"

namespace nd4j {

// What the op's functor takes, from the caller's parameters, which are as many as its row says.
MapParameters checked_parameters(const Op& op, const Signature& signature,
                                 std::span<const nd4j_scalar> given);

}  // namespace nd4j
