// accumulate and average: the sum of any number of arrays of one shape.
#pragma once

#include "runtime/context.hpp"
#include "shape/shape_info.hpp"
#include "training/array_list.hpp"

namespace nd4j {

enum class Summing : uint8_t { total, average, propagated_average };

ShapeInfo infer_sum(const Context& context, Summing how, const ArrayList& inputs);
void sum_arrays(Context& context, Summing how, const ArrayList& inputs, const Operand& z);

}  // namespace nd4j
