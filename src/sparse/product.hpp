// Sparse times dense. `flags` are those of include/nd4j/sparse.h.
#pragma once

#include "shape/shape_info.hpp"
#include "sparse/prepared.hpp"

namespace nd4j {

ShapeInfo infer_sparse_product(const Context& context, DType dtype, MatrixShape shape,
                               int32_t flags, const Layout& b);

void sparse_product(Context& context, const SparseArrays& a, int32_t flags, const Operand& b,
                    const Operand& z);
void sparse_product(Context& context, const PreparedMatrix& a, int32_t flags, const Operand& b,
                    const Operand& z);

}  // namespace nd4j
