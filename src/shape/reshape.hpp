#pragma once

#include "shape/shape_info.hpp"

namespace nd4j {

struct Reshaped {
  ShapeInfo info;
  bool is_view;  // otherwise `info` describes a contiguous copy
};

// `shape` may hold one -1. `order` is ND4J_ORDER_C or ND4J_ORDER_F.
Reshaped reshape(const Layout& x, Extents shape, int32_t order);

}  // namespace nd4j
