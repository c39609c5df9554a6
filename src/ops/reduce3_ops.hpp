// Reduce3 ops have the numbers 500 to 549.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

struct Reduce3Ops {
  static constexpr void each(auto&& /*row*/) {}
};

}  // namespace nd4j
