#pragma once

#include "ops/op.hpp"
#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

// As the caller gave them, not yet checked.
struct ReducedAxes {
  const int32_t* axes;
  int32_t count;
  bool keep_dims;
};

ShapeInfo infer_reduce3(const Context& context, const Op& op, const Layout& x, const Layout& y,
                        const ReducedAxes& axes);
void reduce3(Context& context, const Op& op, const Operand& x, const Operand& y,
             const ReducedAxes& axes, const Operand& z);

ShapeInfo infer_all_pairs(const Context& context, const Op& op, const Layout& x, const Layout& y);
void all_pairs(Context& context, const Op& op, const Operand& x, const Operand& y,
               const Operand& z);

}  // namespace nd4j
