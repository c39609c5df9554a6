#pragma once

#include "ops/op.hpp"
#include "plan/loop_plan.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// An inclusive scan from the first element of an axis. Every other form is this one on views.
struct ScanTask {
  const Op& op;
  Signature signature;
  DType rounded;  // each element is cast to this, and then to the compute type
  LoopAxis along;

  // The first elements of the lines, in the output's memory order. The operands are the output and
  // the input, here and in `along`.
  const LoopPlan& lines;
};

namespace backend {

void scan(Context& context, const ScanTask& task);

}  // namespace backend
}  // namespace nd4j
