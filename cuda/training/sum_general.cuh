// Sums of arrays of any dtypes and layouts, an element to a thread or to several.
#pragma once

#include <algorithm>

#include "base/integer.hpp"
#include "elementwise/values.cuh"
#include "launch.cuh"
#include "ops/reducers.hpp"
#include "training/sum_job.cuh"

namespace nd4j::cuda::summing {

// With a transposed input, a block takes this many columns of several rows. Each sector that it
// fetches is then used whole, whichever way an operand lies.
constexpr int kPatchColumns = 16;

// The elements from `first` on, as a matrix. A block takes a patch of it, once for each slice.
struct Patches {
  int64_t first;
  int64_t columns;
  int64_t rows;
  int64_t across;   // patches side by side
  int column_bits;  // a patch has 2^column_bits columns
  int lane_bits;    // and 2^lane_bits elements
  int rank;
  int64_t extents[kMaxRank];
};

// Finds one element in each array.
class Places {
 public:
  __device__ __forceinline__ Places(const SumJob& job, const Patches& patches, int64_t number)
      : types_(job.types()),
        strides_(reinterpret_cast<const int64_t*>(types_ + job.form_count)),
        patches_(patches),
        number_(number) {}

  __device__ __forceinline__ std::byte* in(const SumInput& x) {
    if (x.form != form_) {
      form_ = x.form;
      type = types_[form_];
      const int64_t* strides = strides_ + form_ * patches_.rank;
      int64_t left = number_;
      offset_ = 0;
#pragma unroll 1
      for (int axis = 0; axis + 1 < patches_.rank; ++axis) {
        const int64_t outer = left / patches_.extents[axis];
        offset_ += (left - outer * patches_.extents[axis]) * strides[axis];
        left = outer;
      }
      offset_ = (offset_ + left * strides[patches_.rank - 1]) * type.size;
    }
    return x.data + offset_;
  }

  SumType type{};  // of the array that was last asked about

 private:
  const SumType* types_;
  const int64_t* strides_;
  const Patches& patches_;
  int64_t number_;
  int64_t form_ = -1;
  int64_t offset_ = 0;
};

// Wide is double or uint64_t.
template <class Wide>
__device__ __forceinline__ Wide add_group(const SumInput* xs, int count, Places& places) {
  uint64_t words[kSumGroup]{};
  DType dtypes[kSumGroup]{};
#pragma unroll
  for (int i = 0; i < kSumGroup; ++i) {
    if (i >= count) break;
    const std::byte* x = places.in(xs[i]);
    words[i] = gather<uint64_t, 1>(x, places.type.size, {0})[0];
    dtypes[i] = places.type.dtype;
  }
  Wide sum = 0;
#pragma unroll
  for (int i = 0; i < kSumGroup; ++i) {
    if (i >= count) break;
    if (std::same_as<Wide, double> && dtypes[i] == DType::float32) {
      sum += from_word<float>(words[i]);
    } else {
      Values<uint64_t, 1> word{words[i]};
      convert(word, dtypes[i], dtype_of<Wide>);
      sum += from_word<Wide>(word[0]);
    }
  }
  return sum;
}

// The result, in its dtype.
template <class State>
__device__ __forceinline__ Values<uint64_t, 1> finished(const SumJob& job, State state) {
  if constexpr (std::integral<State>) {
    return {state};
  } else {
    const double total = functors::Sum<double>::total(state);
    if (job.result == DType::float64) return {to_word<uint64_t>(job.scale.apply<double>(total))};
    Values<uint64_t, 1> word{to_word<uint64_t>(job.scale.apply<float>(total))};
    convert(word, DType::float32, job.result);
    return word;
  }
}

template <class Wide>
__global__ void __launch_bounds__(kThreads)
    sum_patches(const __grid_constant__ SumJob job, const __grid_constant__ Patches patches) {
  using Sum = functors::Sum<Wide>;
  const int lanes = 1 << patches.lane_bits;
  const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
  const int slice = static_cast<int>(threadIdx.x) >> patches.lane_bits;
  const int slices = static_cast<int>(blockDim.x) >> patches.lane_bits;
  const int64_t down = blockIdx.x / patches.across;
  const int64_t column = ((blockIdx.x - down * patches.across) << patches.column_bits) +
                         (lane & ((1 << patches.column_bits) - 1));
  const int64_t row = down * (lanes >> patches.column_bits) + (lane >> patches.column_bits);
  const bool inside = column < patches.columns && row < patches.rows;
  Places places(job, patches, patches.first + row * patches.columns + column);
  const SumInput* xs = job.inputs();

  auto state = Sum::start();
  for (int64_t i = slice * kSumGroup; inside && i < job.count; i += slices * kSumGroup) {
    const auto count = static_cast<int>(min(job.count - i, int64_t{kSumGroup}));
    state = Sum::absorb(state, add_group<Wide>(xs + i, count, places));
  }
  if (slices > 1) {
    auto* states = shared_memory<decltype(state)>();
    states[threadIdx.x] = state;
    __syncthreads();
    for (int half = slices / 2; half > 0; half /= 2) {
      if (slice < half) {
        states[threadIdx.x] = Sum::merge(states[threadIdx.x], states[threadIdx.x + half * lanes]);
      }
      __syncthreads();
    }
    state = states[lane];
  }
  if (!inside) return;
  const Values<uint64_t, 1> result = finished(job, state);
  // The output counts as input -1.
  for (int64_t i = slice - 1; i < (job.propagates ? job.count : 0); i += slices) {
    std::byte* z = places.in(i < 0 ? job.z : xs[i]);
    Values<uint64_t, 1> word = result;
    convert(word, job.result, places.type.dtype);
    scatter(z, places.type.size, {0}, word, 1);
  }
}

// Takes the elements from `first` on.
inline void sum_general(Context& context, const SumJob& job, const LoopPlan& plan, int64_t first) {
  const int64_t length = plan.length - first;
  const int slices = slices_for(length, job.count);
  const auto lanes =
      static_cast<uint32_t>(std::min<uint64_t>(kThreads / slices, std::bit_ceil<uint64_t>(length)));
  Patches patches{first, length, 1, 0, 0, std::countr_zero(lanes), plan.rank, {}};
  for (int axis = 0; axis < plan.rank; ++axis) patches.extents[axis] = plan.axes[axis].extent;
  uint32_t columns = lanes;
  if (plan.operand_count == 2 && patches.extents[0] > kPatchColumns && lanes > kPatchColumns) {
    patches.columns = patches.extents[0];
    patches.rows = length / patches.columns;
    columns = std::max<uint64_t>(kPatchColumns, lanes / std::bit_ceil<uint64_t>(patches.rows));
  }
  patches.column_bits = std::countr_zero(columns);
  patches.across = ceil_divide(patches.columns, columns);
  const int threads = static_cast<int>(lanes) * slices;
  const Launch shape{patches.across * ceil_divide(patches.rows, lanes / columns), threads,
                     slices > 1 ? threads * sizeof(functors::Sum<double>::State) : 0};
  launch(context, shape, is_float(job.result) ? sum_patches<double> : sum_patches<uint64_t>, job,
         patches);
}

}  // namespace nd4j::cuda::summing
