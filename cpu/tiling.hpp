// Cutting a loop nest into tiles, and walking them.
#pragma once

#include <algorithm>
#include <array>

#include "base/integer.hpp"
#include "plan/loop_plan.hpp"

namespace nd4j::cpu {

// A tile with fewer elements than this spends more on being found than on being computed.
constexpr int64_t kLeastTile = 256;

// Axes, the innermost first, each walked in steps. A step of more than 1 is a side of the tile.
struct Tiling {
  int rank = 0;
  std::array<LoopAxis, kMaxRank> axes;
  std::array<int64_t, kMaxRank> steps;

  void add(const LoopAxis& axis) {
    axes[rank] = axis;
    steps[rank++] = 1;
  }

  // Appends axes of extent 1 up to this rank.
  void pad(int least_rank) {
    while (rank < least_rank) add({1, {}, 0});
  }

  int64_t tile_count() const {
    int64_t count = 1;
    for (int i = 0; i < rank; ++i)
      count *= steps[i] == axes[i].extent ? 1 : ceil_divide(axes[i].extent, steps[i]);
    return count;
  }

  // The innermost axis from `first` on that makes a worthwhile tile with a side of `other_side`,
  // or else the longest.
  int side_axis(int first, int64_t other_side) const {
    int longest = first;
    for (int i = first; i < rank; ++i) {
      if (axes[i].extent * other_side >= kLeastTile) return i;
      if (axes[i].extent > axes[longest].extent) longest = i;
    }
    return longest;
  }
};

// A place in a Tiling, which it borrows.
class TileCursor {
 public:
  TileCursor(const Tiling& tiling, int64_t index) : tiling_(tiling) {
    for (int i = 0; i < tiling.rank; ++i) {
      coordinates_[i] = 0;
      if (index == 0) continue;
      const int64_t count = ceil_divide(tiling.axes[i].extent, tiling.steps[i]);
      move(i, index % count * tiling.steps[i]);
      index /= count;
    }
  }

  void advance() {
    for (int i = 0; i < tiling_.rank; ++i) {
      if (tiling_.steps[i] < tiling_.axes[i].extent - coordinates_[i]) {
        move(i, tiling_.steps[i]);
        return;
      }
      move(i, -coordinates_[i]);
    }
  }

  // The tile's size along an axis, which is less than the step at the far edge.
  int64_t extent(int axis) const {
    return std::min(tiling_.steps[axis], tiling_.axes[axis].extent - coordinates_[axis]);
  }

  // Of the tile's first element.
  int64_t offset(int operand) const { return offsets_[operand]; }
  int64_t position() const { return position_; }

 private:
  void move(int axis, int64_t distance) {
    coordinates_[axis] += distance;
    for (int i = 0; i < kMaxOperands; ++i) offsets_[i] += distance * tiling_.axes[axis].strides[i];
    position_ += distance * tiling_.axes[axis].position_stride;
  }

  const Tiling& tiling_;
  std::array<int64_t, kMaxRank> coordinates_;
  std::array<int64_t, kMaxOperands> offsets_{};
  int64_t position_ = 0;
};

}  // namespace nd4j::cpu
