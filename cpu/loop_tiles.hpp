#pragma once

#include "kernels/move.hpp"
#include "tiling.hpp"

namespace nd4j::cpu {

// An elementwise plan, cut into tiles that each fit a Block. Columns run along the innermost axis.
// Rows run along the axis that a transposed operand is contiguous in, or else along the next one
// that makes a worthwhile tile.
struct LoopTiles {
  // `widest` is the size of the widest element that a block is to hold.
  LoopTiles(const LoopPlan& loop_plan, int64_t widest);

  const LoopAxis& cols() const { return tiling.axes[0]; }
  const LoopAxis& rows() const { return tiling.axes[row_axis]; }
  TileShape full_shape() const { return {tiling.steps[0], tiling.steps[row_axis]}; }

  TileShape shape_at(const TileCursor& cursor) const {
    return {cursor.extent(0), cursor.extent(row_axis)};
  }

  Tile tile_at(const TileCursor& cursor, int operand) const {
    return {plan.data[operand] + cursor.offset(operand) * size_of(plan.dtypes[operand]),
            cols().strides[operand], rows().strides[operand]};
  }

  const LoopPlan& plan;
  Tiling tiling;
  int row_axis;
  bool transposes = false;
};

}  // namespace nd4j::cpu
