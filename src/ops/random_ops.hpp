// Random ops have the numbers 420 to 479.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

struct RandomOps {
  static constexpr void each(auto&& /*row*/) {}
};

}  // namespace nd4j
