// What a backend provides for random numbers.
#pragma once

#include "plan/loop_plan.hpp"
#include "random/distributions.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// All that decides the elements of a call. It refers to no generator, so it can be queued.
struct Draw {
  random::Distribution distribution;
  random::Stream stream;
  DType dtype;  // the distribution's results are cast to this, and then to the output's
};

namespace backend {

// The plan is in logical order. Its operands are the output and, for a dropout, the input.
void draw(Context& context, const LoopPlan& plan, const Draw& draw);

}  // namespace backend
}  // namespace nd4j
