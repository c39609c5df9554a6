// Where a reduction's elements come from. A source has a `Value` type, and its read() gives every
// element that a patch has, and anything at all for those that it lacks. It should start all its
// loads before it uses one. `kResidentBlocks` is how many blocks a multiprocessor has registers
// for.
#pragma once

#include <cuda_runtime.h>

#include "elements.cuh"
#include "elementwise/values.cuh"
#include "reduce/keys.hpp"
#include "reduce/patch.cuh"

namespace nd4j::cuda::reduce {

// Undoes the flip of a KeyForm.
template <class T>
__device__ __forceinline__ T flipped(T value, uint64_t mask) {
  return from_word<T>(to_word<uint64_t>(value) ^ mask);
}

template <int kOperand, class Element, class T>
__device__ __forceinline__ void load_patch(const Element* data, const Patches& patches,
                                           const Patch& patch, PatchValues<T>& values) {
  int64_t offset = patch.place.offsets[kOperand];
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
#pragma unroll
    for (int lane = 0; lane < kLanes; ++lane) {
      const int64_t at = offset + lane * patches.lanes.step.strides[kOperand];
      values[step][lane] = patch.has(step, lane) ? data[at] : Element{};
    }
    offset += patches.depth.step.strides[kOperand];
  }
}

// An operand whose elements are of type From.
template <class From, class T = From, int kOperand = 1>
class Typed {
 public:
  using Value = T;
  static constexpr int kResidentBlocks = sizeof(T) <= 4 ? 4 : 2;

  Typed(const LoopPlan& plan, const Patches& patches)
      : data_(reinterpret_cast<const Element*>(plan.data[kOperand])),
        packets_(patches.packed && patches.lanes.step.strides[kOperand] == 1 &&
                 reinterpret_cast<uintptr_t>(data_) % alignof(Row) == 0) {
    for (int axis = 1; axis < plan.rank; ++axis) {
      packets_ = packets_ && plan.axes[axis].strides[kOperand] % kLanes == 0;
    }
  }

  __device__ __forceinline__ void read(const Patches& patches, const Patch& patch,
                                       PatchValues<T>& values) const {
    int ragged = 0;
#pragma unroll
    for (const int lanes : patch.lanes) ragged |= lanes & (kLanes - 1);
    PatchValues<Element> elements;
    if (packets_ && ragged == 0) {
      Row rows[kSteps] = {};
#pragma unroll
      for (int step = 0; step < kSteps; ++step) {
        const int64_t at =
            patch.place.offsets[kOperand] + step * patches.depth.step.strides[kOperand];
        if (patch.has(step, 0)) rows[step] = *reinterpret_cast<const Row*>(data_ + at);
      }
      for_each_element([&](int step, int lane) { elements[step][lane] = rows[step].values[lane]; });
    } else {
      load_patch<kOperand>(data_, patches, patch, elements);
    }
    for_each_element([&](int step, int lane) {
      values[step][lane] = device_cast<T>(cast<From>(elements[step][lane]));
    });
  }

 private:
  using Element = Stored<From>;
  using Row = Packet<Element, kLanes>;

  const Element* data_;
  bool packets_;
};

// An operand of any dtype, whose elements are cast to `rounded` first.
template <class T, int kOperand = 1>
class Converted {
 public:
  using Value = T;
  static constexpr int kResidentBlocks = 2;

  Converted(const LoopPlan& plan, DType rounded)
      : data_(plan.data[kOperand]),
        size_(static_cast<int>(size_of(plan.dtypes[kOperand]))),
        conversion_{plan.dtypes[kOperand], rounded, dtype_of<T>} {}

  __device__ __forceinline__ void read(const Patches& patches, const Patch& patch,
                                       PatchValues<T>& values) const {
    PatchValues<uint64_t> bits;
    with_size_in<uint64_t>(size_, [&]<class Bits>(Bits) {
      load_patch<kOperand>(reinterpret_cast<const Bits*>(data_), patches, patch, bits);
    });
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      Values<uint64_t, kLanes> words;
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) words[lane] = bits[step][lane];
      if (patch.has(step, 0)) conversion_(words);
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) values[step][lane] = from_word<T>(words[lane]);
    }
  }

 private:
  const std::byte* data_;
  int size_;
  Conversion conversion_;
};

template <class Source>
struct Keys {
  using Value = typename Source::Value;
  static constexpr int kResidentBlocks = Source::kResidentBlocks;

  __device__ __forceinline__ void read(const Patches& patches, const Patch& patch,
                                       PatchValues<Value>& values) const {
    source.read(patches, patch, values);
    for_each_element(
        [&](int step, int lane) { values[step][lane] = form.key_of(values[step][lane]); });
  }

  Source source;
  KeyForm form;
};

}  // namespace nd4j::cuda::reduce
