#pragma once

#include "sort/backend.hpp"

namespace nd4j::cuda {

// Sorts in shared memory: short lines whole, and long lines of which few are kept by pieces.
bool fits_blocks(const SortTask& task);
void sort_in_blocks(Context& context, const SortTask& task);

}  // namespace nd4j::cuda
