#pragma once

#include "kernels/map.hpp"
#include "random/backend.hpp"

namespace nd4j::cpu {

// Their parameters are a Draw of this kind of distribution, and they write its Result.
const MapKernels& draw_kernels(const random::Distribution& distribution);

}  // namespace nd4j::cpu
