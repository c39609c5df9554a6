// Elementwise work, as a backend gets it.
#pragma once

#include "ops/op.hpp"
#include "plan/loop_plan.hpp"

namespace nd4j {

// Comparing an int64 with a uint64 is exact, so it is the one case with two compute types.
enum class MixedSigns : uint8_t { none, signed_first, unsigned_first };

// A pairwise op or a transform. The plan's operands are the output and then the inputs.
struct MapTask {
  const Op& op;
  Signature signature;
  MixedSigns mixed_signs;
  const LoopPlan& plan;
};

// The same where there is nothing to plan or cast: the operands are runs of `length` elements, the
// inputs of the dtype that the op computes in, and the output of the dtype that it produces.
struct DenseMapTask {
  const Op& op;
  DType compute;
  int64_t length;
  std::byte* z;
  const std::byte* x;
  const std::byte* y;  // unused by a transform
};

// start + position*step, computed in `dtype`: float64, or int64 or uint64 with wrapping.
struct Sequence {
  DType dtype;
  uint64_t start;  // the bits of a value of `dtype`
  uint64_t step;

  // T is double, or uint64_t for either integer dtype.
  template <class T>
  ND4J_HOST_DEVICE T at(T position) const {
    return std::bit_cast<T>(start) + position * std::bit_cast<T>(step);
  }
};

}  // namespace nd4j
