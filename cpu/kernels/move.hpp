// Copying a rectangle of elements between any two strides.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nd4j::cpu {

constexpr int64_t kCacheLineBytes = 64;

// Element (row, col) lies row*row_stride + col*col_stride elements from `data`.
struct Tile {
  std::byte* data;
  int64_t col_stride;
  int64_t row_stride;
};

struct TileShape {
  int64_t cols;
  int64_t rows;

  int64_t length() const { return cols * rows; }
  bool operator==(const TileShape&) const = default;
};

// The two tiles do not overlap. Copying them as arguments would stall until the last move's stores
// had all landed.
using MoveKernel = void (*)(const Tile& to, const Tile& from, TileShape shape);

// `size` is an element's: 1, 2, 4 or 8 bytes.
MoveKernel move_kernel(int64_t size);

// The same, but the whole cache lines of long rows bypass the cache. Use it through a Writer.
MoveKernel stream_kernel(int64_t size);

}  // namespace nd4j::cpu
