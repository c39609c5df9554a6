// The loops over one tile. Their time goes into scattered loads and stores, which vectors do not
// speed up, so they are compiled for one instruction set.
#pragma once

#include "indexing/tiles.hpp"
#include "kernels/map.hpp"
#include "kernels/move.hpp"

namespace nd4j::cpu {

// What stays the same from tile to tile.
struct IndexWork {
  IndexedAxis axis;
  int64_t element_size;

  // A scatter by rows passes over an index whose place is not one of `count` from `first` on.
  int64_t first = 0;
  int64_t count = axis.extent;

  // For long whole rows: what copies one, or what combines it with its target.
  MoveKernel move = nullptr;
  Kernel combine = nullptr;
};

using IndexKernel = void (*)(const IndexTile& tile, const IndexWork& work);

enum class Direction : uint8_t { gather, scatter };

// Each is for the tiles of a plan whose innermost axis is `cols`.
IndexKernel copy_kernel(Direction direction, const LoopAxis& cols, int64_t element_size);

// The op is not scatter_assign. Sets what the kernel needs in `work`.
IndexKernel combine_kernel(const Op& op, DType dtype, const LoopAxis& cols, IndexWork& work);

}  // namespace nd4j::cpu
