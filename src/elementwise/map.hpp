// Pairwise ops, scalar ops, transforms and `where`.
#pragma once

#include "backend.hpp"
#include "dtype/scalar.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

enum class Side : uint8_t { right, left };

// Refuses anything but ND4J_SCALAR_RIGHT and ND4J_SCALAR_LEFT.
Side checked_side(int32_t side);

ShapeInfo infer_pairwise(const Context& context, const Op& op, const Layout& x, const Layout& y);
ShapeInfo infer_scalar(const Context& context, const Op& op, const Layout& x, const Scalar& scalar,
                       Side side);
ShapeInfo infer_transform(const Op& op, const Layout& x);
ShapeInfo infer_where(const Context& context, const Layout& condition, const Layout& x,
                      const Layout& y);

void planned_pairwise(Context& context, const Op& op, Operand x, Operand y, Operand z);
void scalar_op(Context& context, const Op& op, const Operand& x, const Scalar& scalar, Side side,
               const Operand& z);
void transform(Context& context, const Op& op, const Operand& x, std::span<const double> parameters,
               const Operand& z);
void where(Context& context, const Operand& condition, const Operand& x, const Operand& y,
           const Operand& z);

// Whether the op's kernel can run from x to z as they lie, with nothing to plan or cast.
[[gnu::always_inline]] inline bool runs_dense(const Op& op, const Operand& x, const Operand& z) {
  const Signature& signature = op.signatures[x.dtype()];
  if (signature.compute != x.dtype() || signature.produced != z.dtype()) return false;
  if (!x.layout.c_contiguous() || !z.layout.c_contiguous() || !x.layout.same_shape(z.layout)) {
    return false;
  }
  const int64_t length = z.layout.length();
  if (x.data == z.data) return x.dtype() == z.dtype() && length != 0;
  const int64_t gap = z.data - x.data;
  return length != 0 && (gap >= length * size_of(x.dtype()) || -gap >= length * size_of(z.dtype()));
}

// Inline, because at a few hundred elements a call costs more than its arithmetic.
[[gnu::always_inline]] inline void pairwise(Context& context, const Op& op, const Operand& x,
                                            const Operand& y, const Operand& z) {
  if (x.dtype() == y.dtype() && runs_dense(op, x, z) && runs_dense(op, y, z)) {
    backend::map_dense(context, {op, x.dtype(), z.layout.length(), z.data, x.data, y.data});
  } else {
    planned_pairwise(context, op, x, y, z);
  }
}

}  // namespace nd4j
