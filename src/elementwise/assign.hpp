// Ops that write values with no arithmetic on an array: copy, fill and arange.
#pragma once

#include "dtype/scalar.hpp"
#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

void copy(Context& context, const Operand& x, const Operand& z);

// `value` is cast to z's dtype.
void fill(Context& context, const Element& value, const Operand& z);

// `dtype` may be none.
ShapeInfo infer_arange(const Scalar& start, const Scalar& stop, const Scalar& step, DType dtype);
void arange(Context& context, const Scalar& start, const Scalar& step, const Operand& z);

}  // namespace nd4j
