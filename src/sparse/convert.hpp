// Conversions into and out of the library's own CSR. A Csr is complete when it is returned.
#pragma once

#include "sparse/arrays.hpp"

namespace nd4j {

Csr from_arrays(Context& context, const SparseArrays& arrays);
Csr from_dense(Context& context, const Operand& x);

Csr transposed(Context& context, const Csr& a);
Csr cast_values(Context& context, const Csr& a, DType dtype);

// `out` has a's shape.
void to_arrays(Context& context, const Csr& a, const SparseArrays& out);
void to_dense(Context& context, const Csr& a, const Operand& z);

}  // namespace nd4j
