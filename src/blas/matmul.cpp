#include "blas/matmul.hpp"

#include "blas/product.hpp"
#include "shape/broadcast.hpp"

namespace nd4j {
namespace {

Extents batch_shape(const Layout& x) { return x.shape().first(std::max(x.rank() - 2, 0)); }

AxisValues product_shape(const Layout& x, const Layout& y) {
  if (x.rank() == 0 || y.rank() == 0) {
    refuse(ND4J_ERROR_VALUE, "needs operands of rank 1 or more, not the shapes ", x.shape(),
           " and ", y.shape());
  }
  check_inner_extents(x, y);
  AxisValues shape;
  try {
    shape = broadcast_shapes(std::array{batch_shape(x), batch_shape(y)});
  } catch (const Error& error) {
    refuse(error.status(), "shapes ", x.shape(), " and ", y.shape(), " do not multiply: the batch ",
           error.what());
  }
  if (x.rank() > 1) shape.push_back(x.extent(x.rank() - 2));
  if (y.rank() > 1) shape.push_back(y.extent(y.rank() - 1));
  return shape;
}

}  // namespace

void check_inner_extents(const Layout& x, const Layout& y) {
  const int64_t cols = x.extent(x.rank() - 1);
  const int64_t rows = y.extent(std::max(y.rank() - 2, 0));
  if (cols != rows) {
    refuse(ND4J_ERROR_VALUE, "shapes ", x.shape(), " and ", y.shape(),
           " do not multiply: the inner extents are ", cols, " and ", rows);
  }
}

void check_product_shape(const Layout& output, Extents shape) {
  if (!std::ranges::equal(output.shape(), shape)) {
    refuse(ND4J_ERROR_VALUE, "the product has the shape ", shape, ", but the output has ",
           output.shape());
  }
}

ShapeInfo infer_matmul(const Context& context, const Layout& x, const Layout& y) {
  const AxisValues shape = product_shape(x, y);
  return ShapeInfo::contiguous(promote(x.dtype(), y.dtype(), context.promotion), shape,
                               c_order(shape.size()));
}

void matmul(Context& context, const Operand& x, const Operand& y, const Operand& z) {
  check_product_shape(z.layout, product_shape(x.layout, y.layout));
  const DType dtype = promote(x.dtype(), y.dtype(), context.promotion);
  check_output_dtype(dtype, z.dtype());
  const bool has_rows = x.layout.rank() > 1;
  const bool has_cols = y.layout.rank() > 1;
  multiply(context, dtype, 1, {x, has_rows, true}, {y, true, has_cols}, 0, {z, has_rows, has_cols});
}

}  // namespace nd4j
