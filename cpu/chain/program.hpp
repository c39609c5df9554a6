// A chain, compiled into calls of the kernels that every other op runs on, for one shape of tile.
#pragma once

#include <vector>

#include "grid/backend.hpp"
#include "kernels/map.hpp"
#include "kernels/move.hpp"

namespace nd4j::cpu {

// Which of a chain's axes a tile's sides lie along; -1 for a side of one element.
struct ChainTile {
  int col_axis;
  int row_axis;
  TileShape shape;  // the largest
};

// Where a tile's worth of values lies.
struct Slot {
  enum class Kind : uint8_t {
    operand,
    buffer,   // in the thread's own memory, with its rows one after another
    uniform,  // one value for the whole chain
  };

  Kind kind;
  int index;  // among its kind
  int64_t size;
  int64_t col_stride = 0;  // a buffer's follow from the tile
  int64_t row_stride = 0;
};

// It runs a kernel, or else moves slots[1] to slots[0].
struct ChainCall {
  Kernel kernel = nullptr;
  MoveKernel move = nullptr;
  int slot_count = 0;
  std::array<int, kMaxOperands> slots{};  // the output first
  bool draws = false;                     // its results depend on the elements' numbers
  const void* parameters = nullptr;       // the kernel's
  bool keeps = false;  // a move whose buffer still serves when the next tile has the same source
};

struct ChainProgram {
  // With `packed`, the reduction needs the rows of its tile one after another.
  ChainProgram(const Chain& source, const ChainTile& source_tile, bool packed);

  const Chain& chain;
  ChainTile tile;
  std::vector<Slot> slots;  // the operands' first
  std::vector<ChainCall> calls;
  std::vector<uint64_t> uniforms;
  int buffer_count = 0;
  int64_t buffer_bytes = 0;
  int result = -1;  // the slot that the reduction reads
  bool streams = false;
};

// The size of the widest value, and the work for each element in the unit of parallel_for.
int64_t widest_value(const Chain& chain);
int64_t work_each(const Chain& chain);

}  // namespace nd4j::cpu
