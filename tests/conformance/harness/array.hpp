// An operand in the library's memory, with guard bytes round and between its elements.
#pragma once

#include <memory>
#include <string>

#include "harness/device.hpp"
#include "harness/dtypes.hpp"
#include "harness/layout.hpp"

namespace conformance {

// Copies and views share the memory.
class Array {
 public:
  // `values` go in C order, are rounded to the dtype, and repeat if there are too few. The guards
  // read as NaN, true or all ones, so that a stray read shows in the result.
  Array(Dtype dtype, const Layout& layout, const Values& values);

  // A contiguous vector.
  Array(Dtype dtype, const Values& values);

  // For an output: the elements hold a byte pattern too.
  static Array blank(Dtype dtype, const Layout& layout);

  // `layout` counts from the same origin as this array's own, and stays within its reach.
  [[nodiscard]] Array view(const Layout& layout) const;
  [[nodiscard]] Array transposed() const { return view(layout_.transposed()); }

  // The same layout from the same origin, read as a dtype that is no wider.
  [[nodiscard]] Array reinterpreted(Dtype dtype) const;

  // The two arguments of an operand.
  [[nodiscard]] void* data() const { return buffer_->address() + position(layout_.offset); }
  [[nodiscard]] const int64_t* info() const { return info_.data(); }

  [[nodiscard]] bool shares_memory(const Array& other) const { return buffer_ == other.buffer_; }
  [[nodiscard]] Dtype dtype() const { return dtype_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Shape& shape() const { return layout_.shape; }

  // The elements in C order, as they are now.
  [[nodiscard]] Values values() const { return values(shape()); }
  [[nodiscard]] Values values(const Shape& broadcast_shape) const;

  // The whole allocation, and where in it the element at a layout's offset starts.
  [[nodiscard]] Bytes memory() const { return buffer_->download(); }
  [[nodiscard]] int64_t position(int64_t offset) const { return origin_ + offset * width_; }

 private:
  Array(Dtype dtype, const Layout& layout, const Values& values, uint8_t guard);

  Dtype dtype_;
  int64_t width_;
  Layout layout_;
  std::vector<int64_t> info_;
  int64_t origin_ = 0;  // in bytes from the start of the allocation
  std::shared_ptr<DeviceBuffer> buffer_;
};

// Its hints claim C order with no gaps whatever the strides are, so a library that trusts them
// fails.
std::vector<int64_t> shape_info(Dtype dtype, const Layout& layout);

std::string describe(const Array& array);

}  // namespace conformance
