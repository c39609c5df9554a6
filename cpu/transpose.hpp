#pragma once

#include "loop_tiles.hpp"
#include "runtime/context.hpp"

namespace nd4j::cpu {

// Copies a plan of one dtype whose tiles transpose. It takes their axes, but cuts larger tiles.
void transpose(const Context& context, const LoopTiles& tiles);

}  // namespace nd4j::cpu
