#pragma once

#include <array>
#include <memory>

#include "dtype/scalar.hpp"
#include "elementwise/temporary.hpp"
#include "plan/loop_plan.hpp"

namespace nd4j {

// Checks the shapes of an elementwise call and plans it. An input that the output would overwrite
// too early is copied first, and that copy lives as long as this object.
class Loop {
 public:
  // The output comes first. `host_operand` is LoopPlan's.
  Loop(Context& context, std::span<const Operand> operands, int host_operand = -1,
       Traversal traversal = Traversal::memory);

  // With an empty output there is nothing to run, and no plan.
  bool empty() const { return plan_.length == 0; }
  const LoopPlan& plan() const { return plan_; }

 private:
  LoopPlan make_plan(Context& context, std::span<const Operand> operands, int host_operand,
                     Traversal traversal);

  std::array<std::unique_ptr<Temporary>, kMaxOperands> copies_;
  LoopPlan plan_;
};

// A scalar as a rank-0 operand, for a plan's host operand. It borrows the element.
Operand host_operand(const Element& element);

}  // namespace nd4j
