#include "shape/reshape.hpp"

#include <optional>

#include "dtype/scalar.hpp"

namespace nd4j {
namespace {

AxisValues resolve_shape(const Layout& x, Extents shape) {
  AxisValues resolved(shape);
  int unknown = -1;
  for (int axis = 0; axis < resolved.size(); ++axis) {
    if (resolved[axis] != -1) continue;
    if (unknown >= 0) refuse(ND4J_ERROR_VALUE, "shape ", shape, " has more than one -1");
    unknown = axis;
    resolved[axis] = 1;
  }
  const int64_t known =
      ShapeInfo::contiguous(x.dtype(), resolved, c_order(resolved.size())).layout().length();
  if (unknown < 0 ? known != x.length() : known == 0 || x.length() % known != 0) {
    refuse(ND4J_ERROR_VALUE, "the ", x.length(), " elements of shape ", x.shape(),
           " do not make shape ", shape);
  }
  if (unknown >= 0) resolved[unknown] = x.length() / known;
  return resolved;
}

// Walks both shapes from the innermost axis, cutting each new axis from an evenly spaced run of
// x's elements. A run too short to cut grows by x's next axis, if that carries on its spacing.
std::optional<AxisValues> view_strides(const Layout& x, const AxisValues& shape, int32_t order) {
  const AxisValues old_axes = checked_order(order, x.rank());
  const AxisValues new_axes = checked_order(order, shape.size());
  AxisValues strides(shape.size(), 0);
  int next = x.rank();
  int64_t run_length = 1;
  WideInt run_stride = 1;
  for (int i = shape.size() - 1; i >= 0; --i) {
    const auto axis = static_cast<int>(new_axes[i]);
    while (run_length % shape[axis] != 0) {
      const auto old_axis = static_cast<int>(old_axes[--next]);
      if (x.extent(old_axis) == 1) continue;
      if (run_length == 1) run_stride = x.stride(old_axis);
      if (x.stride(old_axis) != run_stride * run_length) return std::nullopt;
      run_length *= x.extent(old_axis);
    }
    strides[axis] = static_cast<int64_t>(run_stride);
    run_stride *= shape[axis];
    run_length /= shape[axis];
  }
  return strides;
}

}  // namespace

Reshaped reshape(const Layout& x, Extents shape, int32_t order) {
  const AxisValues resolved = resolve_shape(x, shape);
  if (!x.empty()) {
    if (const auto strides = view_strides(x, resolved, order)) {
      return {ShapeInfo::strided(x.dtype(), resolved, *strides), true};
    }
  }
  return {ShapeInfo::contiguous(x.dtype(), resolved, checked_order(order, resolved.size())),
          x.empty()};
}

}  // namespace nd4j
