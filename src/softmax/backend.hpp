#pragma once

#include "ops/softmax_ops.hpp"
#include "plan/loop_plan.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// An op along one axis. The compute type holds the input as it would be rounded to the operand's.
struct SoftmaxTask {
  SoftmaxForm form;
  Signature signature;
  LoopAxis along;  // the output's stride is 0 for the logarithm of the total

  // The first elements of the lines, in the input's memory order. The operands are the output and
  // the input, here and in `along`.
  const LoopPlan& lines;
};

namespace backend {

void softmax(Context& context, const SoftmaxTask& task);

}  // namespace backend
}  // namespace nd4j
