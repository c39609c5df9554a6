#include "staging.hpp"

#include <algorithm>

namespace nd4j::cpu {
namespace {

// Shorter rows are gathered first and cast in one call.
constexpr int64_t kLeastCastRun = 32;

// The tile as the runs that a cast can take where they lie. It has no rows if there are none.
TileShape castable_runs(const Tile& tile, TileShape shape) {
  if (tile.col_stride != 1) return {0, 0};
  if (shape.rows == 1 || tile.row_stride == shape.cols) return {shape.length(), 1};
  return shape.cols >= kLeastCastRun ? shape : TileShape{0, 0};
}

}  // namespace

Conversion::Conversion(DType from, DType via, DType to)
    : from_size_(size_of(from)), to_size_(size_of(to)) {
  if (via != from && via != to) {
    first_ = cast_kernel(from, via);
    second_ = cast_kernel(via, to);
  } else if (from != to) {
    first_ = cast_kernel(from, to);
  }
}

void Conversion::operator()(std::byte* to, const std::byte* from, int64_t length) const {
  if (second_ == nullptr) {
    first_({to, {from}, length});
    return;
  }
  constexpr int64_t kPiece = 512;
  alignas(64) std::byte between[kPiece * sizeof(double)];
  for (int64_t done = 0; done < length; done += kPiece) {
    const int64_t count = std::min(kPiece, length - done);
    first_({between, {from + done * from_size_}, count});
    second_({to + done * to_size_, {between}, count});
  }
}

Stage::Stage(DType stored, DType in_kernel, Conversion conversion)
    : conversion_(conversion), stored_size_(size_of(stored)), kernel_size_(size_of(in_kernel)) {}

Stage Stage::input(DType stored, DType via, DType in_kernel) {
  return {stored, in_kernel, {stored, via, in_kernel}};
}

Stage Stage::output(DType stored, DType via, DType in_kernel) {
  return {stored, in_kernel, {in_kernel, via, stored}};
}

void Stage::load(std::byte* block, const Tile& from, TileShape shape) const {
  if (!converts()) {
    move_kernel(stored_size_)({block, 1, shape.cols}, from, shape);
    return;
  }
  const TileShape runs = castable_runs(from, shape);
  for (int64_t row = 0; row < runs.rows; ++row) {
    conversion_(block + row * runs.cols * kernel_size_,
                from.data + row * from.row_stride * stored_size_, runs.cols);
  }
  if (runs.rows != 0) return;
  Block gathered;
  move_kernel(stored_size_)({gathered.bytes, 1, shape.cols}, from, shape);
  conversion_(block, gathered.bytes, shape.length());
}

void Stage::store(const Tile& to, std::byte* block, TileShape shape) const {
  if (!converts()) {
    move_kernel(stored_size_)(to, {block, 1, shape.cols}, shape);
    return;
  }
  const TileShape runs = castable_runs(to, shape);
  for (int64_t row = 0; row < runs.rows; ++row) {
    conversion_(to.data + row * to.row_stride * stored_size_,
                block + row * runs.cols * kernel_size_, runs.cols);
  }
  if (runs.rows != 0) return;
  Block converted;
  conversion_(converted.bytes, block, shape.length());
  move_kernel(stored_size_)(to, {converted.bytes, 1, shape.cols}, shape);
}

}  // namespace nd4j::cpu
