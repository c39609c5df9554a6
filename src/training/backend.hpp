// What a backend provides for sums of many arrays, threshold encoding and shuffling.
#pragma once

#include <optional>
#include <span>

#include "plan/loop_plan.hpp"
#include "random/philox.hpp"
#include "runtime/context.hpp"

namespace nd4j {

// Inputs are added in order, in 64 bits. A float64 sum has no wider type, so it is cut into groups
// of this many inputs, whose sums go to a state that keeps the rounding errors.
constexpr int kSumGroup = 8;

struct SumInput {
  std::byte* data;
  int64_t form;  // inputs of one dtype and layout mostly share one
};

// Turns a total into the result.
struct SumScale {
  // A reciprocal's error is lost in the rounding to float32, and that of a power of two has none.
  template <class T>
  ND4J_HOST_DEVICE bool multiplies() const {
    return sizeof(T) < sizeof(double) || exact;
  }

  template <class T>
  ND4J_HOST_DEVICE T apply(double total) const {
    return static_cast<T>(multiplies<T>() ? total * reciprocal : total / divisor);
  }

  double divisor;
  double reciprocal;
  bool exact;
};

struct SumTask {
  std::span<const int64_t> strides_of(int64_t form) const {
    return strides.subspan(form * plan.rank, plan.rank);
  }

  // In the output's order, with positions that count in that order. Operand 1 is an input that
  // lies in another order, if any does.
  const LoopPlan& plan;
  std::span<const SumInput> inputs;
  std::span<const DType> dtypes;     // by form
  std::span<const int64_t> strides;  // by form, and then by the plan's axis
  DType result;                      // rounded to this, and then cast to where it goes
  SumScale scale;
  bool propagates;  // the inputs get the result too; any two are the same view, or apart
};

// One array of a shuffle. The plan has the array alone, without the shuffled axis.
struct ShuffledArray {
  LoopPlan slice;
  int64_t stride;  // along the shuffled axis
};

// What a look through an encoded gradient's entries found.
struct EntryCheck {
  std::optional<int64_t> first_bad;
  uint32_t sum;
};

namespace backend {

void sum_arrays(Context& context, const SumTask& task);

// In these, a plan has the gradient alone, of fewer than 2^31 elements, and but for counting is in
// logical order. The threshold of the first two is a value of the gradient's dtype.
int64_t count_reaching(Context& context, const LoopPlan& plan, double threshold);

// Writes all of `encoded`, its header too. Here the plan's length may be 0.
void threshold_encode(Context& context, const LoopPlan& plan, double threshold,
                      std::span<int32_t> encoded);

// Both take one entry or more, and the second only those that the first has passed.
EntryCheck check_entries(Context& context, std::span<const int32_t> entries, int64_t length);
void threshold_decode(Context& context, const LoopPlan& plan, double threshold,
                      std::span<const int32_t> entries);

// The plan has one integer vector, in logical order.
void permutation(Context& context, const random::Stream& stream, const LoopPlan& plan);

// The shuffled axes have this extent, which is 2 or more.
void shuffle(Context& context, const random::Stream& stream, int64_t extent,
             std::span<const ShuffledArray> arrays);

}  // namespace backend
}  // namespace nd4j
