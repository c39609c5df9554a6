#pragma once

#include <cstdint>

#include "base/host_device.hpp"

namespace nd4j {

// Both take a count that is not negative and a positive step.
ND4J_HOST_DEVICE constexpr int64_t ceil_divide(int64_t count, int64_t step) {
  return count / step + (count % step != 0 ? 1 : 0);
}

ND4J_HOST_DEVICE constexpr int64_t round_up(int64_t count, int64_t step) {
  return ceil_divide(count, step) * step;
}

}  // namespace nd4j
