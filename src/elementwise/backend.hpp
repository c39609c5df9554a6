// Pairwise ops and transforms, as a backend runs them.
#pragma once

#include "elementwise/parameters.hpp"
#include "elementwise/tasks.hpp"
#include "runtime/context.hpp"

namespace nd4j::backend {

void map(Context& context, const MapTask& task, const MapParameters& parameters);

}  // namespace nd4j::backend
