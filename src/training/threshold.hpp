// Checks and runs the threshold encoding of gradients.
#pragma once

#include "dtype/scalar.hpp"
#include "runtime/context.hpp"
#include "shape/layout.hpp"

namespace nd4j::threshold {

int64_t count(Context& context, const Operand& x, const Scalar& threshold);
void encode(Context& context, const Operand& x, const Scalar& threshold, const Operand& z);
void decode(Context& context, const Operand& encoded, const Operand& z);

}  // namespace nd4j::threshold
