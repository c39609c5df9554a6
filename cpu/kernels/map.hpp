// Elementwise kernels. Each works on contiguous runs, in the best instruction set of the machine.
#pragma once

#include <array>
#include <cstddef>

#include "elementwise/tasks.hpp"

namespace nd4j::cpu {

// The output is either an input itself or apart from it.
struct Run {
  std::byte* z;
  std::array<const std::byte*, kMaxOperands - 1> inputs;
  int64_t length;
  int64_t position = 0;  // of the first element, where the plan carries positions
  const void* parameters = nullptr;
};

using Kernel = void (*)(const Run&);

struct MapKernels {
  Kernel dense = nullptr;

  // Where there is one, entry i reads input i as a single element for the whole run.
  std::array<Kernel, 2> with_scalar{};

  // Work for each element beyond moving it, in the units of kWorkPerThread.
  int64_t extra_work = 0;
};

const MapKernels& pairwise_kernels(const Op& op, DType compute);
const MapKernels& mixed_sign_kernels(const Op& op, MixedSigns signs);

// A few transforms have kernels on the 16-bit floats too. For the rest, those are null.
const MapKernels& transform_kernels(const Op& op, DType compute);

// The inputs are a bool and two of `dtype`.
Kernel where_kernel(DType dtype);

// Its parameters are a Sequence of `dtype`.
Kernel sequence_kernel(DType dtype);

// Between two different dtypes.
Kernel cast_kernel(DType from, DType to);

}  // namespace nd4j::cpu
