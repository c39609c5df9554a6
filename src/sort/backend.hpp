#pragma once

#include "plan/loop_plan.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// Sort, argsort and top-k. With indices the order is that of KeyCode::rank, and stable. Without
// them it is that of KeyCode::encode, whole lines are kept, and the values may be the input itself.
struct SortTask {
  // The operands. An output that is not wanted has no data, and the other's strides.
  static constexpr int kValues = 0;
  static constexpr int kIndices = 1;
  static constexpr int kInput = 2;

  bool wants(int output) const { return lines.data[output] != nullptr; }
  DType dtype() const { return lines.dtypes[kInput]; }

  bool descending;
  LoopAxis along;  // with the input's extent
  int64_t kept;    // the outputs' extent

  // The first elements of the lines, in the input's memory order. The values have the input's
  // dtype, and the indices are int64.
  const LoopPlan& lines;
};

struct SearchTask {
  std::byte* sorted;
  DType sorted_dtype;
  int64_t length;  // of `sorted`; may be 0
  int64_t stride;
  DType compared;  // both sides are cast to this, which has 4 or 8 bytes
  bool right;

  // The operands are the int64 output and the elements that are looked for.
  const LoopPlan& plan;
};

// The least dtype of 4 bytes or more that holds each value of `dtype`.
constexpr DType word_dtype(DType dtype) {
  if (size_of(dtype) >= 4) return dtype;
  return is_float(dtype) ? DType::float32 : DType::int32;
}

namespace backend {

void sort(Context& context, const SortTask& task);
void search(Context& context, const SearchTask& task);

}  // namespace backend
}  // namespace nd4j
