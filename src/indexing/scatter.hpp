// Writing by indices.
#pragma once

#include "indexing/lookup.hpp"

namespace nd4j {

// `selection` is of z.
void scatter(Context& context, const Op& op, const Selection& selection, const Operand& updates,
             std::span<const Operand> indices, const Operand& z);

// The rest are the steps of that, for other ways to choose.

// Gives the updates z's dtype, apart from z.
void prepare_updates(Context& context, Input& updates, const Operand& z);

// For backend::place or backend::scatter. The selection is not empty.
LoopPlan plan_writes(const Selection& selection, const Lookup& lookup, const Operand& updates);

}  // namespace nd4j
