#include "backend.hpp"
#include "loop.hpp"
#include "loop_tiles.hpp"
#include "staging.hpp"
#include "team.hpp"

namespace nd4j::cpu {
namespace {

void move_elements(const Context& context, const LoopPlan& plan) {
  const int64_t size = size_of(plan.dtypes[0]);
  const MoveKernel move = move_kernel(size);
  const int64_t work = work_of(plan.length, plan.host_operand == 1 ? size : 2 * size);
  if (plan.rank == 1) {
    parallel_for(context, plan.length, work, [&](int64_t begin, int64_t end) {
      const auto part = [&](int i) {
        const int64_t stride = plan.axes[0].strides[i];
        return Tile{plan.data[i] + begin * stride * size, stride, 0};
      };
      move(part(0), part(1), {end - begin, 1});
    });
    return;
  }
  const LoopTiles tiles(plan, size);
  // The rows of a transposed tile are written a piece at a time. Far apart they can all fall in one
  // set of the cache and evict each other, so they are put together in a block first.
  const bool through_block = tiles.transposes && tiles.full_shape().cols < tiles.cols().extent;
  parallel_for(context, tiles.tiling.tile_count(), work, [&](int64_t begin, int64_t end) {
    Block block;
    TileCursor cursor(tiles.tiling, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) {
      const TileShape shape = tiles.shape_at(cursor);
      Tile source = tiles.tile_at(cursor, 1);
      if (through_block) {
        const Tile packed{block.bytes, 1, shape.cols};
        move(packed, source, shape);
        source = packed;
      }
      move(tiles.tile_at(cursor, 0), source, shape);
    }
  });
}

}  // namespace
}  // namespace nd4j::cpu

void nd4j::backend::copy(Context& context, const LoopPlan& plan) {
  const DType to = plan.dtypes[0];
  const DType from = plan.dtypes[1];
  if (from == to) {
    cpu::move_elements(context, plan);
  } else {
    cpu::run_loop(context, plan, {{cpu::cast_kernel(from, to)}, {{{to, to}, {from, from}}}});
  }
}
