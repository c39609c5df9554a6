// Checks and runs the random ops. A generator advances only once nothing can refuse the call.
#pragma once

#include <nd4j/dtype.h>

#include <span>

#include "ops/op.hpp"
#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j::random {

// Refuses a dropout.
void draw(Context& context, const Op& op, Generator& generator,
          std::span<const nd4j_scalar> parameters, const Operand& z);

// These refuse an op that takes no input.
ShapeInfo infer_drop(const Op& op, const Layout& x);
void drop(Context& context, const Op& op, Generator& generator, const Operand& x,
          std::span<const nd4j_scalar> parameters, const Operand& z);

}  // namespace nd4j::random
