#include "loop_tiles.hpp"

#include <cstdlib>

#include "staging.hpp"

namespace nd4j::cpu {
namespace {

// An axis along which some operand is denser than along the innermost one, or 0 if there is none.
int transposed_axis(const LoopPlan& plan) {
  for (int operand = 0; operand < plan.operand_count; ++operand) {
    const auto step = [&](int axis) { return std::abs(plan.axes[axis].strides[operand]); };
    int densest = 0;
    for (int axis = 1; axis < plan.rank; ++axis) {
      if (step(axis) != 0 && step(axis) < step(densest)) densest = axis;
    }
    if (densest != 0 && plan.axes[0].extent * plan.axes[densest].extent >= kLeastTile)
      return densest;
  }
  return 0;
}

}  // namespace

LoopTiles::LoopTiles(const LoopPlan& loop_plan, int64_t widest)
    : plan(loop_plan), row_axis(transposed_axis(loop_plan)) {
  for (int axis = 0; axis < plan.rank; ++axis) tiling.add(plan.axes[axis]);
  tiling.pad(2);
  transposes = row_axis != 0;
  if (!transposes) row_axis = tiling.side_axis(1, cols().extent);

  // A transposed tile is near square, so that both sides use whole cache lines. Any other leaves
  // more of L1 to the operands that stream past it.
  const int64_t capacity = (transposes ? kBlockBytes : kBlockBytes / 2) / widest;
  const int64_t square_side = widest == 8 ? 32 : 64;
  const int64_t least_rows = transposes ? std::min(rows().extent, square_side) : 1;
  tiling.steps[0] = std::min(cols().extent, capacity / least_rows);
  tiling.steps[row_axis] = std::min(rows().extent, capacity / tiling.steps[0]);
}

}  // namespace nd4j::cpu
