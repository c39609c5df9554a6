// Pairwise ops and transforms.
#pragma once

#include "elementwise/parameters.hpp"
#include "elementwise/tasks.hpp"
#include "elementwise/typed_loop.hpp"
#include "runtime/context.hpp"

namespace nd4j::cuda {

// For a loop that casts nothing. They return false where its operands do not move in packets.
bool pairwise_if_packed(Context& context, const TypedLoop& loop, const Op& op,
                        const MapParameters& parameters);
bool transform_if_packed(Context& context, const TypedLoop& loop, const Op& op,
                         const MapParameters& parameters);

void pairwise_general(Context& context, const TypedLoop& loop, const MapTask& task,
                      const MapParameters& parameters);
void transform_general(Context& context, const TypedLoop& loop, const MapTask& task,
                       const MapParameters& parameters);

}  // namespace nd4j::cuda
