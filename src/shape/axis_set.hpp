#pragma once

#include <nd4j/reduce.h>

#include <bitset>

#include "shape/layout.hpp"

namespace nd4j {

using AxisSet = std::bitset<kMaxRank>;

// A caller's list of axes, or ND4J_ALL_AXES. Refuses one that is out of range or repeated.
inline AxisSet checked_axis_set(const int32_t* axes, int32_t count, int rank) {
  if (count == ND4J_ALL_AXES) return {(uint64_t{1} << rank) - 1};
  AxisSet chosen;
  for (const int32_t given : required_list(axes, count, "axes")) {
    const int axis = checked_axis(given, rank);
    if (chosen[axis]) refuse(ND4J_ERROR_VALUE, "axis ", axis, " is repeated");
    chosen[axis] = true;
  }
  return chosen;
}

}  // namespace nd4j
