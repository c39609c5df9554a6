// CUB's sort and scan. Each has one form, because each form takes seconds to compile.
#pragma once

#include "memory/scratch.hpp"

namespace nd4j::cuda {

// Sorts int64 `positions` stably by the low `bits` of their uint64 `keys`. Either may be exchanged
// for other memory of its size.
void sort_by_key(Context& context, Scratch& keys, Scratch& positions, int64_t count, int bits);

// Replaces each number with the sum of those before it.
void sum_earlier(Context& context, int64_t* numbers, int64_t count);

}  // namespace nd4j::cuda
