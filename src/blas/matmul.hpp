// NumPy's matmul: any dtypes, vectors or stacks of matrices that broadcast.
#pragma once

#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

ShapeInfo infer_matmul(const Context& context, const Layout& x, const Layout& y);
void matmul(Context& context, const Operand& x, const Operand& y, const Operand& z);

// Refuses factors that differ along the axis that is summed over. Neither has rank 0.
void check_inner_extents(const Layout& x, const Layout& y);

void check_product_shape(const Layout& output, Extents shape);

}  // namespace nd4j
