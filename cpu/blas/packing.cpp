#include "blas/packing.hpp"

#include <algorithm>
#include <cstdlib>

namespace nd4j::cpu {

Packer::Packer(const Matrix& x, DType via, DType compute, bool by_rows)
    : input_(Stage::input(x.dtype, via, compute)),
      output_(Stage::output(x.dtype, via, compute)),
      compute_(compute),
      by_rows_(x.cols > 1 &&
               (by_rows || x.rows == 1 || std::abs(x.col_stride) <= std::abs(x.row_stride))) {}

// A panel of several matrices holds their first lines, then their second, and so on. One line of
// them all is then one tile, however small the matrices are.
Stack Packer::layout(std::byte* panel, const Stack& x, int64_t count) const {
  if (by_rows_) return {{panel, compute_, x.rows, x.cols, count * x.cols, 1}, x.cols};
  return {{panel, compute_, x.rows, x.cols, 1, count * x.rows}, x.rows};
}

template <class Move>
void Packer::for_each_piece(std::byte* panel, const Stack& x, int64_t count,
                            const Move& move) const {
  constexpr int64_t kPiece = kBlockBytes / sizeof(double);
  const auto cut = [&](const Matrix& lines) {
    const int64_t cols = std::min(lines.cols, kPiece);
    for (int64_t row = 0; row < lines.rows; row += kPiece / cols) {
      for (int64_t col = 0; col < lines.cols; col += cols) {
        const TileShape shape{std::min(cols, lines.cols - col),
                              std::min(kPiece / cols, lines.rows - row)};
        move(panel, Tile{lines.at(row, col), lines.col_stride, lines.row_stride}, shape);
        panel += shape.length() * size_of(compute_);
      }
    }
  };
  const Matrix lines = by_rows_ ? Matrix(x) : x.transposed();
  if (count == 1) {
    cut(lines);
    return;
  }
  for (int64_t line = 0; line < lines.rows; ++line) {
    cut({lines.at(line, 0), x.dtype, count, lines.cols, x.step, lines.col_stride});
  }
}

Stack Packer::load(std::byte* panel, const Stack& x, int64_t count) const {
  for_each_piece(panel, x, count, [&](std::byte* part, const Tile& tile, TileShape shape) {
    input_.load(part, tile, shape);
  });
  return layout(panel, x, count);
}

void Packer::store(const Stack& x, std::byte* panel, int64_t count) const {
  for_each_piece(panel, x, count, [&](std::byte* part, const Tile& tile, TileShape shape) {
    output_.store(tile, part, shape);
  });
}

}  // namespace nd4j::cpu
