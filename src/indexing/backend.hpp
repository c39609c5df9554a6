// What a backend provides for indices and masks. No operand is empty, and what is written is apart
// from all that is read.
#pragma once

#include <optional>

#include "base/host_device.hpp"
#include "memory/scratch.hpp"
#include "ops/op.hpp"
#include "plan/loop_plan.hpp"

namespace nd4j {

// The axis that indices choose along.
struct IndexedAxis {
  int64_t extent;
  int64_t stride;

  // Counts a negative index from the end. Another thread may have changed an index since its check,
  // so one that is out of range gives 0.
  ND4J_HOST_DEVICE int64_t place(int64_t index) const {
    const auto limit = static_cast<uint64_t>(extent);
    auto found = static_cast<uint64_t>(index);
    if (found >= limit) [[unlikely]] {
      found = found + limit < limit ? found + limit : 0;
    }
    return static_cast<int64_t>(found);
  }
};

// The operands of an IndexTask's plan, whichever way the elements go. The first two have one dtype,
// and the indices are int64.
constexpr int kDense = 0;
constexpr int kIndexed = 1;
constexpr int kIndices = 2;

// Pairs each element of the dense array with one of the indexed array. The plan leaves out that
// one's step along `axis`, so its stride is 0 along the axes that only the indices have.
struct IndexTask {
  const LoopPlan& plan;
  IndexedAxis axis;
};

// The plan has a result and two arrays of indices, all int64. Each result is `origin` plus the
// offsets of its two indices. It may be the first of them.
struct CombineTask {
  const LoopPlan& plan;
  std::array<IndexedAxis, 2> axes;
  int64_t origin;
};

// A mask is counted in chunks of this many flags.
constexpr int64_t kMaskChunk = 4096;

// Contiguous bytes, of which any but 0 chooses its place.
struct Flags {
  const uint8_t* data;
  int64_t length;
};

enum class MaskUse : uint8_t {
  read,   // dense[k] = masked[offset of the k-th chosen place]
  write,  // the other way
  list,   // dense[k] = origin + that offset, as int64
};

// Flags that have changed since they were counted give wrong elements, but none out of bounds.
struct MaskTask {
  MaskUse use;
  Flags flags;
  const int64_t* starts;   // from count_flags; null for a write whose dense stride is 0
  const LoopPlan& masked;  // one operand, in the flags' order
  std::byte* dense;
  int64_t dense_stride;
  int64_t origin = 0;
};

namespace backend {

// The first of these indices that is below `low` or at least `extent`. Waits for the answer.
std::optional<int64_t> first_index_outside(Context& context, std::span<const int64_t> indices,
                                           int64_t low, int64_t extent);

void combine_indices(Context& context, const CombineTask& task);

// From the indexed array to the dense one.
void gather(Context& context, const IndexTask& task);

// The other way, in any order: where two elements meet, they are equal.
void place(Context& context, const IndexTask& task);

// The other way, in the plan's order along the axes where the indexed stride is 0.
void scatter(Context& context, const Op& op, const IndexTask& task);

// Writes how many flags are set before each chunk, and then in all. Waits, and returns the last.
int64_t count_flags(Context& context, Flags flags, int64_t* starts);

void use_mask(Context& context, const MaskTask& task);

}  // namespace backend
}  // namespace nd4j
