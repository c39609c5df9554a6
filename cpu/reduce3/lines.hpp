#pragma once

#include <cstring>

#include "staging.hpp"

namespace nd4j::cpu {

// Stages a tile's rows, each padded with zeros to `length` elements of `size` bytes. The padded
// rows must fit the block.
inline void load_lines(Block& block, const Stage& stage, const Tile& tile, TileShape shape,
                       int64_t length, int64_t size) {
  stage.load(block.bytes, tile, shape);
  if (length == shape.cols) return;
  for (int64_t row = shape.rows - 1; row >= 0; --row) {
    std::byte* line = block.bytes + row * length * size;
    std::memmove(line, block.bytes + row * shape.cols * size, shape.cols * size);
    std::memset(line + shape.cols * size, 0, (length - shape.cols) * size);
  }
}

}  // namespace nd4j::cpu
