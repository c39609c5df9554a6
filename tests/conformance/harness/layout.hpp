// Shapes, and ways to lay one out in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace conformance {

using Shape = std::vector<int64_t>;
using Axes = std::vector<int32_t>;

// Strides and the offset count elements.
struct Layout {
  Shape shape;
  Shape strides;
  int64_t offset = 0;  // of the element whose indices are all zero

  // Views of the same memory.
  [[nodiscard]] Layout transposed() const;
  [[nodiscard]] Layout flipped(int axis) const;
  [[nodiscard]] Layout sliced(int axis, int64_t start, int64_t count, int64_t step = 1) const;
  [[nodiscard]] Layout broadcast_to(const Shape& target) const;

  [[nodiscard]] int rank() const { return static_cast<int>(shape.size()); }

  // Where each element lies, in C order of the indices.
  [[nodiscard]] std::vector<int64_t> offsets() const;

  // Whether the elements fill a range with no gap, going up along every axis.
  [[nodiscard]] bool is_dense() const;
};

int64_t length_of(const Shape& shape);
std::optional<Shape> broadcast_shapes(const Shape& a, const Shape& b);

// Contiguous, with the axes nested as listed, outermost first.
Layout nested(const Shape& shape, const Axes& nesting);
Layout c_order(const Shape& shape);
Layout f_order(const Shape& shape);

// C, F, permuted, off vector alignment, with gaps between rows, with gaps between elements, and
// backwards along the first, the last and all axes.
std::vector<Layout> output_layouts(const Shape& shape);

// Those, and zero strides along the first, the last and all axes.
std::vector<Layout> input_layouts(const Shape& shape);

std::string describe(const Shape& shape);
std::string describe(const Layout& layout);

}  // namespace conformance
