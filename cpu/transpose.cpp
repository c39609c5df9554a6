// Beyond L2 a transposition is as fast as its runs are long on both sides, because the processor
// fetches ahead only within a run. So tiles outgrow a Block, and follow each other along the
// source.
#include "transpose.hpp"

#include <cstdlib>

#include "team.hpp"
#include "writer.hpp"

namespace nd4j::cpu {
namespace {

constexpr int64_t kTileBytes = 32 << 10;
constexpr int64_t kMostCols = 128;
constexpr int64_t kMostRows = kTileBytes / kMostCols;

// The kernel works down a tile in strips of columns that are this wide. Narrower calls cost more
// than they overlap.
constexpr int64_t kStripBytes = 32;
constexpr int64_t kLeastStripCols = 16;

// Of the L1 caches in use.
constexpr int64_t kCacheSets = 64;
constexpr int64_t kCacheWays = 8;

// Whether `count` lines, `stride` bytes apart, fill so much of one set that they evict each other.
bool crowded(int64_t stride, int64_t count) {
  std::array<int, kCacheSets> lines{};
  for (int64_t i = 0; i < count; ++i) ++lines[i * std::abs(stride) / kCacheLineBytes % kCacheSets];
  return std::abs(stride) >= kCacheLineBytes && std::ranges::max(lines) > kCacheWays - 2;
}

// Puts each tile together in a buffer, so that its rows are written whole. They are written while
// the next tile is read, which keeps memory busy in both directions.
class Relay {
 public:
  Relay(int64_t size, int64_t cols, const Writer& writer, bool packs_source)
      : size_(size),
        pitch_((round_up(cols * size, kCacheLineBytes) | kCacheLineBytes) / size),
        writer_(writer),
        packs_source_(packs_source) {}

  void take(Tile to, Tile from, TileShape shape) {
    const int64_t step = std::max(kStripBytes / size_, kLeastStripCols);
    const int64_t rows_each = ceil_divide(held_.rows, ceil_divide(shape.cols, step));
    for (int64_t col = 0; col < shape.cols; col += step) {
      if (writer_.streams())
        fetch(from, col + step, std::min(col + 2 * step, shape.cols), shape.rows);
      read_strip({filling_ + col * size_, 1, pitch_},
                 {from.data + col * from.col_stride * size_, from.col_stride, from.row_stride},
                 {std::min(step, shape.cols - col), shape.rows});
      write_rows(rows_each);
    }
    target_ = to;
    held_ = shape;
    written_ = 0;
    std::swap(filling_, draining_);
  }

  void finish() {
    write_rows(held_.rows);
    writer_.finish();
  }

 private:
  // A source that comes from memory is asked for one strip ahead.
  [[gnu::always_inline]] void fetch(const Tile& from, int64_t first_col, int64_t end_col,
                                    int64_t rows) const {
    const int64_t rows_per_line = kCacheLineBytes / size_;
    for (int64_t col = first_col; col < end_col; ++col) {
      for (int64_t row = 0; row < rows; row += rows_per_line) {
        __builtin_prefetch(from.data + (col * from.col_stride + row * from.row_stride) * size_);
      }
    }
  }

  void read_strip(const Tile& to, const Tile& from, TileShape shape) {
    if (packs_source_) {
      move_({strip_, 1, shape.rows}, {from.data, from.row_stride, from.col_stride},
            {shape.rows, shape.cols});
      move_(to, {strip_, shape.rows, 1}, shape);
    } else {
      move_(to, from, shape);
    }
  }

  void write_rows(int64_t most) {
    const int64_t count = std::min(most, held_.rows - written_);
    if (count == 0) return;
    writer_.move()({target_.data + written_ * target_.row_stride * size_, target_.col_stride,
                    target_.row_stride},
                   {draining_ + written_ * pitch_ * size_, 1, pitch_}, {held_.cols, count});
    written_ += count;
  }

  alignas(64) std::byte buffers_[2][kTileBytes + kMostRows * kCacheLineBytes];
  alignas(64) std::byte strip_[kStripBytes * kMostRows];
  std::byte* filling_ = buffers_[0];
  std::byte* draining_ = buffers_[1];
  int64_t size_;
  int64_t pitch_;  // an odd number of cache lines, so that the rows spread over all the sets
  const Writer& writer_;
  MoveKernel move_ = move_kernel(size_);
  bool packs_source_;
  Tile target_{};
  TileShape held_{};
  int64_t written_ = 0;  // rows
};

// Each thread has one stretch of the output, since threads that share rows steal each other's
// lines. This calls visit(cursor) for the tiles of such a stretch, down one column after another.
template <class Visit>
void walk_down(const Tiling& tiling, int64_t begin, int64_t end, const Visit& visit) {
  const int64_t across = ceil_divide(tiling.axes[0].extent, tiling.steps[0]);
  if (across == 1 || tiling.steps[1] == tiling.axes[1].extent) {
    TileCursor cursor(tiling, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) visit(cursor);
    return;
  }
  for (int64_t top = begin; top < std::min(end, begin + across); ++top) {
    for (int64_t index = top; index < end; index += across) visit(TileCursor(tiling, index));
  }
}

TileShape shape_at(const TileCursor& cursor) { return {cursor.extent(0), cursor.extent(1)}; }

}  // namespace

void transpose(const Context& context, const LoopTiles& tiles) {
  const LoopPlan& plan = tiles.plan;
  const LoopAxis& cols = tiles.cols();
  const LoopAxis& rows = tiles.rows();
  const int64_t size = size_of(plan.dtypes[0]);
  const int64_t work = work_of(plan.length, 2 * size);
  Tiling tiling = tiles.tiling;
  std::swap(tiling.axes[1], tiling.axes[tiles.row_axis]);
  std::swap(tiling.steps[1], tiling.steps[tiles.row_axis]);

  // A thin matrix keeps its long tiles, and a small one stays in L1 however it is walked.
  if (rows.extent > kCacheWays && cols.extent * size > kCacheLineBytes && work > kTileBytes) {
    const Writer writer(size, plan.length);
    // Only the whole cache lines of a row can bypass the cache, so those rows are longer.
    const int64_t most_cols = std::min(kMostCols, (writer.streams() ? 512 : 256) / size);
    tiling.steps[0] = std::min(cols.extent, most_cols);
    tiling.steps[1] = std::min(rows.extent, kTileBytes / size / most_cols);
    const bool packs_source =
        size <= 2 && crowded(cols.strides[1] * size, std::min(kStripBytes / size, cols.extent));
    if (writer.streams() || packs_source || crowded(rows.strides[0] * size, tiling.steps[1])) {
      parallel_for(context, tiling.tile_count(), work, [&](int64_t begin, int64_t end) {
        Relay relay(size, tiling.steps[0], writer, packs_source);
        walk_down(tiling, begin, end, [&](const TileCursor& cursor) {
          relay.take(tiles.tile_at(cursor, 0), tiles.tile_at(cursor, 1), shape_at(cursor));
        });
        relay.finish();
      });
      return;
    }
  }
  const MoveKernel move = move_kernel(size);
  parallel_for(context, tiling.tile_count(), work, [&](int64_t begin, int64_t end) {
    walk_down(tiling, begin, end, [&](const TileCursor& cursor) {
      move(tiles.tile_at(cursor, 0), tiles.tile_at(cursor, 1), shape_at(cursor));
    });
  });
}

}  // namespace nd4j::cpu
