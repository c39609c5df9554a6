// Scatter ops have the numbers 580 to 599.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

struct ScatterOps {
  static constexpr void each(auto&& /*row*/) {}
};

}  // namespace nd4j
