// Building a shapeInfo.
#pragma once

#include <array>

#include "shape/layout.hpp"

namespace nd4j {

// One value for each axis, without an allocation.
class AxisValues {
 public:
  AxisValues() = default;
  AxisValues(int count, int64_t value) : count_(count) {
    std::fill_n(values_.begin(), count, value);
  }
  explicit AxisValues(Extents values) : count_(static_cast<int>(values.size())) {
    std::ranges::copy(values, values_.begin());
  }

  int size() const { return count_; }
  void push_back(int64_t value) { values_[count_++] = value; }
  int64_t& operator[](int axis) { return values_[axis]; }
  int64_t operator[](int axis) const { return values_[axis]; }
  operator Extents() const { return {values_.data(), static_cast<size_t>(count_)}; }

 private:
  std::array<int64_t, kMaxRank> values_;
  int count_ = 0;
};

// A caller's shape or strides. Refuses a rank out of range.
Extents checked_extents(const int64_t* values, int32_t rank, const char* name);

// An order of axes lists them from the outermost in memory to the innermost.
AxisValues c_order(int rank);

// ND4J_ORDER_C or ND4J_ORDER_F as an order of axes. Refuses anything else.
AxisValues checked_order(int32_t order, int rank);

// The order of axes that `inputs`, broadcast to `shape`, have in memory. It is C order wherever
// they disagree or do not care.
AxisValues memory_order(Extents shape, std::span<const Layout> inputs);

// A valid shapeInfo, owned. Making one refuses what Layout refuses.
class ShapeInfo {
 public:
  static ShapeInfo strided(DType dtype, Extents shape, Extents strides);
  static ShapeInfo contiguous(DType dtype, Extents shape, const AxisValues& order);

  // Contiguous, with x's shape and order of axes.
  static ShapeInfo like(const Layout& x, DType dtype);

  // Valid while this object stays where it is.
  Layout layout() const { return {values_.data(), "the result"}; }

  // Copies it to a caller's buffer. `name` is that argument's.
  void write(int64_t* info, const char* name) const;

 private:
  ShapeInfo() = default;

  std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH> values_;
};

}  // namespace nd4j
