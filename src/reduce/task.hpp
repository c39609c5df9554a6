#pragma once

#include "ops/op.hpp"
#include "plan/loop_plan.hpp"

namespace nd4j {

// A reduction or an index reduction, as a backend gets it.
struct ReduceTask {
  const Op& op;
  Signature signature;
  DType rounded;      // each element is cast to this, and then to the compute type
  int64_t count;      // elements for each output
  double correction;  // what a variance takes off that count

  // The operands are the output and the input, and the axes are in the input's memory order. An
  // axis is reduced where the output's stride is 0. For an index reduction those carry positions.
  const LoopPlan& plan;
};

}  // namespace nd4j
