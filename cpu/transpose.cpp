// Beyond L2 a transposition is as fast as its runs are long on both sides, because the processor
// fetches ahead only within a run. So tiles outgrow L1, and follow each other along the source.
#include "transpose.hpp"

#include <cstdlib>

#include "team.hpp"
#include "writer.hpp"

namespace nd4j::cpu {
namespace {

constexpr int64_t kTileBytes = 64 << 10;

// Lines this far apart, or any multiple, share so few sets of L1 that they evict each other.
constexpr int64_t kCrowdedStride = 512;
constexpr int64_t kCacheWays = 8;

// The bytes that a tile reads in one run.
constexpr int64_t run_bytes(int64_t size) { return size == 1 ? 256 : 512; }

// A tile's rows are written a piece at a time, and far apart they would evict each other. So they
// are put together here, a cache line further apart than they need be.
struct alignas(64) TileBuffer {
  std::byte bytes[kTileBytes + 256 * kCacheLineBytes];
};

// The kernel reads more runs of narrow elements at once than a set holds, so this packs them first.
void move_by_strips(MoveKernel move, int64_t size, Tile to, Tile from, TileShape shape) {
  constexpr int64_t kStripBytes = 32;
  alignas(64) std::byte strip[kStripBytes * run_bytes(1)];
  const int64_t step = kStripBytes / size;
  for (int64_t col = 0; col < shape.cols; col += step) {
    const int64_t cols = std::min(step, shape.cols - col);
    move({strip, 1, shape.rows},
         {from.data + col * from.col_stride * size, from.row_stride, from.col_stride},
         {shape.rows, cols});
    move({to.data + col * size, 1, to.row_stride}, {strip, shape.rows, 1}, {cols, shape.rows});
  }
}

}  // namespace

void transpose(const Context& context, const LoopTiles& tiles) {
  const LoopPlan& plan = tiles.plan;
  const LoopAxis& cols = tiles.cols();
  const LoopAxis& rows = tiles.rows();
  const int64_t size = size_of(plan.dtypes[0]);
  const bool buffered = rows.extent > kCacheWays && cols.extent * size > 2 * kCacheLineBytes &&
                        plan.length * size > kTileBytes / 4;
  const bool by_strips =
      buffered && size <= 2 && std::abs(cols.strides[1]) * size % kCrowdedStride == 0;

  Tiling tiling = tiles.tiling;
  std::swap(tiling.axes[1], tiling.axes[tiles.row_axis]);
  std::swap(tiling.steps[1], tiling.steps[tiles.row_axis]);
  if (buffered) {
    tiling.steps[0] = std::min(cols.extent, kTileBytes / run_bytes(size));
    tiling.steps[1] = std::min(rows.extent, run_bytes(size) / size);
  }
  const int64_t tiles_across = ceil_divide(cols.extent, tiling.steps[0]);
  const int64_t pitch = round_up(tiling.steps[0] * size, kCacheLineBytes) | kCacheLineBytes;

  const MoveKernel move = move_kernel(size);
  const Writer writer(size, plan.length);
  const auto move_buffered = [&](const TileCursor& cursor) {
    TileBuffer buffer;
    const Tile gathered{buffer.bytes, 1, pitch / size};
    const TileShape shape{cursor.extent(0), cursor.extent(1)};
    if (by_strips) {
      move_by_strips(move, size, gathered, tiles.tile_at(cursor, 1), shape);
    } else {
      move(gathered, tiles.tile_at(cursor, 1), shape);
    }
    writer.move()(tiles.tile_at(cursor, 0), gathered, shape);
  };
  // Each thread has one stretch of the output, since sharing its rows makes them steal lines.
  const int64_t work = work_of(plan.length, 2 * size);
  parallel_for(context, tiling.tile_count(), work, [&](int64_t begin, int64_t end) {
    if (buffered) {
      for (int64_t top = begin; top < std::min(end, begin + tiles_across); ++top) {
        for (int64_t index = top; index < end; index += tiles_across)
          move_buffered({tiling, index});
      }
      writer.finish();
      return;
    }
    TileCursor cursor(tiling, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) {
      move(tiles.tile_at(cursor, 0), tiles.tile_at(cursor, 1),
           {cursor.extent(0), cursor.extent(1)});
    }
  });
}

}  // namespace nd4j::cpu
