// A product is cut into tiles of c, which the team shares. A tile sums over the inner axis in
// slices, so that packing needs only a few panels for each thread.
#include <numeric>
#include <optional>

#include "blas/openblas.hpp"
#include "blas/packing.hpp"
#include "blas/product_method.hpp"
#include "memory/scratch.hpp"
#include "team.hpp"
#include "tiling.hpp"

namespace nd4j::cpu {
namespace {

// The first axes of the tiling. The rest of the batch follows them.
enum Axis { kCols, kRows, kMatrices };

// The elements of a panel: enough to make packing a few percent of the arithmetic.
constexpr int64_t kPanel = 256 << 10;
constexpr int64_t kPanelSide = 512;

// The elements of a tile for the register kernels, which pass over it many times.
constexpr int64_t kCachedTile = 4 << 10;

// Tiles start on whole vectors, so that only the last has a ragged edge.
constexpr int64_t kSideMultiple = 16;

// In parallel_for's units. A core does about eight multiply-adds while it moves an element.
int64_t work_of(const Product& product, int64_t matrices, DType compute) {
  const auto m = static_cast<double>(product.c.rows);
  const auto n = static_cast<double>(product.c.cols);
  const auto k = static_cast<double>(product.a.cols);
  const double elements = static_cast<double>(matrices) * (m * n * k / 8 + m * k + k * n + m * n);
  return static_cast<int64_t>(std::min(elements, 0x1p40)) * size_of(compute);
}

// The side that cuts `extent` evenly into a multiple of `parts`, none much longer than `most`.
int64_t even_side(int64_t extent, int64_t parts, int64_t most) {
  if (parts == 1 && extent <= most) return extent;
  const int64_t side = ceil_divide(extent, round_up(ceil_divide(extent, most), parts));
  return side < kSideMultiple ? side : std::min(extent, round_up(side, kSideMultiple));
}

class TiledProduct {
 public:
  TiledProduct(const Product& product, std::span<const LoopAxis> batch)
      : product_(product), method_(product) {
    const auto& [dtype, alpha, beta, a, b, c] = product;
    tiling_.add({c.cols, {c.col_stride, 0, b.col_stride}, 0});
    tiling_.add({c.rows, {c.row_stride, a.row_stride, 0}, 0});
    for (const LoopAxis& axis : batch) {
      tiling_.add(axis);
      matrices_ *= axis.extent;
    }
    tiling_.pad(kMatrices + 1);
    if (method_.packs_a) a_packer_.emplace(a, dtype, method_.compute, false);
    if (method_.packs_b) b_packer_.emplace(b, dtype, method_.compute, !method_.uses_openblas);
    if (method_.packs_c) c_packer_.emplace(c, dtype, method_.compute, true);
  }

  // How many threads the work pays for.
  int64_t useful_threads() const {
    return std::max<int64_t>(work_of(product_, matrices_, method_.compute) / kWorkPerThread, 1);
  }

  void cut(int64_t threads) {
    const int64_t m = product_.c.rows;
    const int64_t n = product_.c.cols;
    const int64_t k = product_.a.cols;
    // Threads take whole matrices when there are enough to even out. Otherwise each is cut into the
    // grid whose tiles are nearest to square, because a tile copies its rows of a and columns of b.
    const int64_t parts = matrices_ >= 8 * threads ? 1 : threads / std::gcd(threads, matrices_);
    int64_t down = parts;
    for (int64_t rows = parts - 1; rows >= 1; --rows) {
      const auto edge = [&](int64_t count) {
        return ceil_divide(m, count) + ceil_divide(n, parts / count);
      };
      if (parts % rows == 0 && edge(rows) < edge(down)) down = rows;
    }

    int64_t most_rows = kLongestSide;
    int64_t most_cols = kLongestSide;
    if (method_.packs() || !method_.uses_openblas) {
      most_cols = method_.uses_openblas ? kPanelSide : kPanelSide / 4;
      most_rows = method_.uses_openblas ? kPanelSide : kPanelSide / 2;
    }
    const int64_t rows = tiling_.steps[kRows] = even_side(m, down, most_rows);
    const int64_t cols = tiling_.steps[kCols] = even_side(n, parts / down, most_cols);
    int64_t most_depth = kLongestSide;
    if (!method_.uses_openblas && n > 1) {
      most_depth = kPanelSide / 2;
    } else if (method_.packs()) {
      most_depth = kPanel / std::max(rows, cols);
    }
    depth_ = even_side(k, 1, most_depth);

    const int64_t elements = rows * depth_ + depth_ * cols + rows * cols;
    const int64_t stacked = tiling_.axes[kMatrices].extent;
    const int64_t count = tiling_.steps[kMatrices] =
        stacked == 1 ? 1 : std::clamp<int64_t>(kCachedTile / elements, 1, stacked);
    const auto bytes = [&](bool packed, int64_t length) {
      return packed ? round_up(count * length * size_of(method_.compute), 64) : 0;
    };
    b_panel_ = bytes(method_.packs_a, rows * depth_);
    c_panel_ = b_panel_ + bytes(method_.packs_b, depth_ * cols);
    panel_bytes_ = c_panel_ + bytes(method_.packs_c, rows * cols);
  }

  int64_t tile_count() const { return tiling_.tile_count(); }

  // What one thread needs.
  int64_t panel_bytes() const { return panel_bytes_; }

  void run(int64_t begin, int64_t end, std::byte* panels) const {
    std::optional<OpenBlasSeat> seat;
    if (method_.uses_openblas) seat.emplace();
    TileCursor cursor(tiling_, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) run_tile(cursor, panels);
  }

 private:
  void run_tile(const TileCursor& cursor, std::byte* panels) const {
    const int64_t count = cursor.extent(kMatrices);
    const auto part = [&](const Matrix& x, int operand, int64_t rows, int64_t cols) {
      return Stack{{x.data + cursor.offset(operand) * size_of(x.dtype), x.dtype, rows, cols,
                    x.row_stride, x.col_stride},
                   tiling_.axes[kMatrices].strides[operand]};
    };
    const Stack c = part(product_.c, 0, cursor.extent(kRows), cursor.extent(kCols));
    TileProduct tile{product_.alpha, product_.beta, count, {}, {}, c};
    if (c_packer_) {
      tile.c = tile.beta != 0 ? c_packer_->load(panels + c_panel_, c, count)
                              : c_packer_->layout(panels + c_panel_, c, count);
    }
    for (int64_t done = 0; done < product_.a.cols; done += depth_) {
      const int64_t depth = std::min(depth_, product_.a.cols - done);
      tile.a = part(product_.a, 1, c.rows, depth);
      tile.a.data = tile.a.at(0, done);
      tile.b = part(product_.b, 2, depth, c.cols);
      tile.b.data = tile.b.at(done, 0);
      if (a_packer_) tile.a = a_packer_->load(panels, tile.a, count);
      if (b_packer_) tile.b = b_packer_->load(panels + b_panel_, tile.b, count);
      method_.kernel(tile);
      tile.beta = 1;
    }
    if (c_packer_) c_packer_->store(c, panels + c_panel_, count);
  }

  const Product& product_;
  ProductMethod method_;
  Tiling tiling_;
  int64_t matrices_ = 1;
  int64_t depth_ = 0;  // of a slice of the inner axis
  std::optional<Packer> a_packer_;
  std::optional<Packer> b_packer_;
  std::optional<Packer> c_packer_;
  // Byte offsets in a thread's panels, where a's comes first.
  int64_t b_panel_ = 0;
  int64_t c_panel_ = 0;
  int64_t panel_bytes_ = 0;
};

}  // namespace
}  // namespace nd4j::cpu

void nd4j::backend::multiply(Context& context, const Product& product,
                             std::span<const LoopAxis> batch) {
  cpu::TiledProduct tiled(product, batch);
  int64_t threads = tiled.useful_threads();
  std::optional<cpu::Team> team;
  if (threads > 1) threads = std::min<int64_t>(threads, team.emplace(context).size());
  tiled.cut(threads);
  const int64_t tiles = tiled.tile_count();
  threads = std::min(threads, tiles);
  const Scratch panels =
      tiled.panel_bytes() == 0 ? Scratch() : Scratch(threads * tiled.panel_bytes());
  if (threads == 1) {
    team.reset();
    tiled.run(0, tiles, panels.data());
    return;
  }
  team->run([&](int thread, int size) {
    const int64_t workers = std::min<int64_t>(size, threads);
    if (thread >= workers) return;
    tiled.run(tiles * thread / workers, tiles * (thread + 1) / workers,
              panels.data() + thread * tiled.panel_bytes());
  });
}
