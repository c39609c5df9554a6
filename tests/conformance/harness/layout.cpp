#include "harness/layout.hpp"

#include <algorithm>
#include <numeric>

namespace conformance {
namespace {

Axes ascending_axes(size_t rank) {
  Axes axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

// C order, cut from an array with a longer last axis.
Layout with_gaps(const Shape& shape, int64_t step, int64_t padding) {
  Shape wider = shape;
  wider.back() = shape.back() * step + padding;
  return c_order(wider).sliced(static_cast<int>(shape.size()) - 1, 0, shape.back(), step);
}

}  // namespace

Layout Layout::transposed() const {
  return {{shape.rbegin(), shape.rend()}, {strides.rbegin(), strides.rend()}, offset};
}

Layout Layout::flipped(int axis) const {
  return sliced(axis, std::max<int64_t>(shape[axis] - 1, 0), shape[axis], -1);
}

Layout Layout::sliced(int axis, int64_t start, int64_t count, int64_t step) const {
  Layout view = *this;
  view.offset += start * strides[axis];
  view.shape[axis] = count;
  view.strides[axis] *= step;
  return view;
}

Layout Layout::broadcast_to(const Shape& target) const {
  Layout view{target, Shape(target.size()), offset};
  for (size_t back = 1; back <= std::min(shape.size(), target.size()); ++back) {
    const size_t axis = shape.size() - back;
    if (shape[axis] != 1) view.strides[target.size() - back] = strides[axis];
  }
  return view;
}

std::vector<int64_t> Layout::offsets() const {
  if (length_of(shape) == 0) return {};
  std::vector<int64_t> all(length_of(shape), offset);
  int64_t known = 1;
  for (int axis = rank() - 1; axis >= 0; --axis) {
    for (int64_t i = known; i < known * shape[axis]; ++i) all[i] = all[i - known] + strides[axis];
    known *= shape[axis];
  }
  return all;
}

bool Layout::is_dense() const {
  const int64_t length = length_of(shape);
  if (length == 0) return true;
  for (int64_t next_stride = 1; next_stride < length;) {
    int axis = 0;
    while (axis < rank() && (shape[axis] == 1 || strides[axis] != next_stride)) ++axis;
    if (axis == rank()) return false;
    next_stride *= shape[axis];
  }
  return true;
}

int64_t length_of(const Shape& shape) {
  int64_t length = 1;
  for (const int64_t extent : shape) length *= extent;
  return length;
}

std::optional<Shape> broadcast_shapes(const Shape& a, const Shape& b) {
  Shape result = a.size() < b.size() ? b : a;
  const Shape& shorter = a.size() < b.size() ? a : b;
  for (size_t axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = result[result.size() - shorter.size() + axis];
    if (extent == 1) extent = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != extent) return std::nullopt;
  }
  return result;
}

Layout nested(const Shape& shape, const Axes& nesting) {
  Layout layout{shape, Shape(shape.size())};
  int64_t stride = 1;
  for (size_t depth = nesting.size(); depth-- > 0;) {
    layout.strides[nesting[depth]] = stride;
    stride *= std::max<int64_t>(shape[nesting[depth]], 1);
  }
  return layout;
}

Layout c_order(const Shape& shape) { return nested(shape, ascending_axes(shape.size())); }

Layout f_order(const Shape& shape) { return c_order({shape.rbegin(), shape.rend()}).transposed(); }

std::vector<Layout> output_layouts(const Shape& shape) {
  const Layout plain = c_order(shape);
  const int last = plain.rank() - 1;
  std::vector<Layout> layouts{plain, {shape, plain.strides, 1}};
  if (last >= 0) {
    layouts.push_back(with_gaps(shape, 3, 1));
    layouts.push_back(plain.flipped(last));
  }
  if (last >= 1) {
    layouts.push_back(f_order(shape));
    layouts.push_back(with_gaps(shape, 1, 2));
    layouts.push_back(plain.flipped(0));
    Layout backwards = f_order(shape);
    for (int axis = 0; axis <= last; ++axis) backwards = backwards.flipped(axis);
    layouts.push_back(backwards);
  }
  if (last >= 2) {
    Axes nesting = ascending_axes(shape.size());
    std::rotate(nesting.begin(), nesting.end() - 1, nesting.end());
    layouts.push_back(nested(shape, nesting));
  }
  return layouts;
}

std::vector<Layout> input_layouts(const Shape& shape) {
  std::vector<Layout> layouts = output_layouts(shape);
  if (!shape.empty()) layouts.push_back({shape, Shape(shape.size())});
  if (shape.size() >= 2) {
    for (const size_t axis : {size_t{0}, shape.size() - 1}) {
      Shape stored = shape;
      stored[axis] = 1;
      layouts.push_back(c_order(stored).broadcast_to(shape));
    }
  }
  return layouts;
}

std::string describe(const Shape& shape) {
  std::string text = "(";
  for (const int64_t extent : shape) {
    if (text.size() > 1) text += ',';
    text += std::to_string(extent);
  }
  return text + ")";
}

std::string describe(const Layout& layout) {
  return describe(layout.shape) + " strides " + describe(layout.strides) + " offset " +
         std::to_string(layout.offset);
}

}  // namespace conformance
