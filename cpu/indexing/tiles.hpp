// Walking an IndexTask's plan in rectangles.
#pragma once

#include "indexing/backend.hpp"
#include "tiling.hpp"

namespace nd4j::cpu {

// One side of a tile: its extent, and the step of each operand along it.
struct TileSide {
  int64_t extent;
  std::array<int64_t, 3> strides;
};

// A kernel takes the rows in order, and each from its first column.
struct IndexTile {
  std::array<std::byte*, 3> data;
  TileSide cols;
  TileSide rows;
};

// A second read could give another value than the one that was found to be in range.
[[gnu::always_inline]] inline int64_t read_once(const int64_t* index) {
  return *static_cast<const volatile int64_t*>(index);
}

// Whether a row is a run in both arrays, under one index.
inline bool has_whole_rows(const LoopAxis& cols) {
  return cols.strides[kDense] == 1 && cols.strides[kIndexed] == 1 && cols.strides[kIndices] == 0;
}

enum class Order : uint8_t {
  any,
  kept,  // among the axes where the indexed stride is 0
};

// It borrows the plan.
class IndexTiles {
 public:
  IndexTiles(const LoopPlan& plan, Order order) : plan_(plan) {
    for (int i = 0; i < plan.rank; ++i) tiling_.add(plan.axes[i]);
    tiling_.pad(2);
    auto& axes = tiling_.axes;
    const auto may_trade = [&](int a, int b) {
      return order == Order::any || axes[a].strides[kIndexed] != 0 ||
             axes[b].strides[kIndexed] != 0;
    };
    for (int i = tiling_.side_axis(1, axes[0].extent); i > 1 && may_trade(i, i - 1); --i) {
      std::swap(axes[i], axes[i - 1]);
    }
    tiling_.steps[0] = std::min(axes[0].extent, kLongestRow);
    const int64_t elements = axes[0].strides[kIndices] == 0 ? kElementsInRows : kElements;
    tiling_.steps[1] = axes[0].extent > kLongestRow
                           ? 1
                           : std::clamp<int64_t>(elements / axes[0].extent, 1, axes[1].extent);
    const int64_t least_row = axes[1].strides[kIndices] == 0 ? kShortLookedUpRow : kShortRow;
    turned_ = axes[0].extent < least_row && axes[1].extent > axes[0].extent &&
              axes[0].strides[kIndices] != 0 && may_trade(0, 1);
  }

  int64_t count() const { return tiling_.tile_count(); }

  template <class Visit>
  void for_each(int64_t begin, int64_t end, const Visit& visit) const {
    TileCursor cursor(tiling_, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) {
      IndexTile tile{{}, side(cursor, turned_ ? 1 : 0), side(cursor, turned_ ? 0 : 1)};
      for (int i = 0; i < 3; ++i) {
        tile.data[i] = plan_.data[i] + cursor.offset(i) * size_of(plan_.dtypes[i]);
      }
      visit(tile);
    }
  }

 private:
  // A turned tile is walked once for each of its short side's places, and must stay in L1.
  static constexpr int64_t kElements = 2048;
  static constexpr int64_t kLongestRow = 8192;

  // Rows under one index each are prefetched only within their tile.
  static constexpr int64_t kElementsInRows = 16384;

  // Rows shorter than this are not worth a loop of their own.
  static constexpr int64_t kShortRow = 8;

  // The same where a whole column has one index, so that turning the tile saves the lookups too.
  static constexpr int64_t kShortLookedUpRow = 24;

  TileSide side(const TileCursor& cursor, int axis) const {
    const auto& strides = tiling_.axes[axis].strides;
    return {cursor.extent(axis), {strides[0], strides[1], strides[2]}};
  }

  const LoopPlan& plan_;
  Tiling tiling_;
  bool turned_;
};

}  // namespace nd4j::cpu
