// Softmax ops have the numbers 550 to 579.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

struct SoftmaxOps {
  static constexpr void each(auto&& /*row*/) {}
};

}  // namespace nd4j
