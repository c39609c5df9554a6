// Choosing by a mask.
#pragma once

#include "indexing/selection.hpp"
#include "runtime/context.hpp"

namespace nd4j {

int64_t mask_count(Context& context, const Operand& mask);

ShapeInfo infer_mask_select(const Layout& x, const Layout& mask, int64_t count, int32_t axis);
void mask_select(Context& context, const Operand& x, const Operand& mask, int32_t axis,
                 const Operand& z);

void mask_assign(Context& context, const Operand& updates, const Operand& mask, int32_t axis,
                 const Operand& z);

ShapeInfo infer_nonzero(const Layout& mask, int64_t count);
void nonzero(Context& context, const Operand& mask, const Operand& z);

}  // namespace nd4j
