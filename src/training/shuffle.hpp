// Checks and runs shuffles. A generator advances only once nothing can refuse the call.
#pragma once

#include "runtime/context.hpp"
#include "training/array_list.hpp"

namespace nd4j {

void draw_permutation(Context& context, Generator& generator, const Operand& z);

// There is an axis for each array.
void shuffle(Context& context, Generator& generator, const ArrayList& arrays,
             std::span<const int32_t> axes);

}  // namespace nd4j
