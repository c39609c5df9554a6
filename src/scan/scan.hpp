#pragma once

#include <nd4j/scan.h>

#include "ops/op.hpp"
#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

// A checked scan of an array of known layout.
class Scan {
 public:
  Scan(const Op& op, const Layout& x, int32_t axis, const nd4j_scan_options& options);

  ShapeInfo infer() const;

  // `x_buffer` goes with the layout that this was made with.
  void run(Context& context, const void* x_buffer, const Operand& z) const;

 private:
  AxisValues output_shape() const;

  void run_flattened(Context& context, const Operand& x, const Operand& z) const;

  // In these, x has z's rank.
  void run_along_axis(Context& context, const Operand& x, const Operand& z) const;
  void run_inclusive(Context& context, const Operand& x, const Operand& z) const;

  const Op& op_;
  Layout x_;
  nd4j_scan_options options_;
  int axis_;
  DType rounded_;
  Signature signature_;
};

}  // namespace nd4j
