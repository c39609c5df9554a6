// Reduction kernels. Each folds a rectangle of elements into a row of states, one for each lane.
#pragma once

#include <cstddef>

#include "ops/op.hpp"

namespace nd4j::cpu {

constexpr int64_t kMaxLanes = 1024;
constexpr int64_t kMaxStateBytes = 16;

struct Fold {
  std::byte* states;
  const std::byte* data;
  int64_t lanes;   // at most kMaxLanes
  int64_t depth;   // elements for each lane
  int64_t stride;  // in elements, along whichever of the two is not contiguous

  // For an index reduction: the position of each lane's first element, and the step to its next.
  int64_t position;
  int64_t position_stride;
};

struct ReduceKernels {
  int64_t state_size = 0;
  void (*start)(std::byte* states, int64_t count) = nullptr;
  void (*along)(const Fold&) = nullptr;   // each lane's elements are contiguous
  void (*across)(const Fold&) = nullptr;  // the lanes are contiguous

  // Merges `others` into `states`, after adding `shift` to any positions that they hold.
  void (*merge)(std::byte* states, const std::byte* others, int64_t count, int64_t shift) = nullptr;

  // `elements` is how many each state has seen.
  void (*finish)(std::byte* results, const std::byte* states, int64_t count,
                 int64_t elements) = nullptr;
};

const ReduceKernels& reduce_kernels(const Op& op, DType compute);

}  // namespace nd4j::cpu
