#pragma once

#include "reduce/keys.hpp"
#include "reduce/task.hpp"
#include "runtime/context.hpp"

namespace nd4j::cuda::reduce {

// The extreme's value for a reduction, and its position for an index reduction.
void find_extreme(Context& context, const ReduceTask& task, Seeks seeks);

}  // namespace nd4j::cuda::reduce
