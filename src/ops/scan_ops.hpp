// Scan ops have the numbers 400 to 419.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

struct ScanOps {
  static constexpr void each(auto&& /*row*/) {}
};

}  // namespace nd4j
