// Reduction kernels. Each folds a rectangle of elements into a row of states, one for each lane.
#pragma once

#include <cstddef>

#include "ops/op.hpp"

namespace nd4j::cpu {

constexpr int64_t kMaxLanes = 1024;
constexpr int64_t kMaxStateBytes = 32;

struct Fold {
  std::byte* states;
  const std::byte* data;
  int64_t lanes;   // at most kMaxLanes
  int64_t depth;   // elements for each lane
  int64_t stride;  // in elements, along whichever of the two is not contiguous

  // For an index reduction: the position of each lane's first element, and the step to its next.
  int64_t position;
  int64_t position_stride;

  uint64_t flip = 0;  // that of the kernels
};

// What a result depends on besides its state.
struct Ending {
  int64_t elements;  // how many each state has seen
  double correction;
  uint64_t flip;
};

struct ReduceKernels {
  int64_t state_size = 0;
  void (*start)(std::byte* states, int64_t count) = nullptr;
  void (*along)(const Fold&) = nullptr;   // each lane's elements are contiguous
  void (*across)(const Fold&) = nullptr;  // the lanes are contiguous

  // Merges `others` into `states`, after adding `shift` to any positions that they hold.
  void (*merge)(std::byte* states, const std::byte* others, int64_t count, int64_t shift) = nullptr;

  void (*finish)(std::byte* results, const std::byte* states, int64_t count, Ending) = nullptr;

  // Whether no further element can change any of these states. Null where one always can.
  bool (*settled)(const std::byte* states, int64_t count) = nullptr;

  // An integer's extreme is the largest key, where a key is the element with these bits flipped and
  // read as signed. One set of loops then serves min and max, signed and unsigned.
  uint64_t flip = 0;
};

const ReduceKernels& reduce_kernels(const Op& op, DType compute);

}  // namespace nd4j::cpu
