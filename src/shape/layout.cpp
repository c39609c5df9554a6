#include "shape/layout.hpp"

namespace nd4j {

Layout Layout::read_any(const int64_t* info, const char* name) {
  if (info == nullptr) refuse(ND4J_ERROR_VALUE, "the shapeInfo of ", name, " is null");
  if (info[0] < 0 || info[0] > kMaxRank) {
    refuse(ND4J_ERROR_VALUE, "the shapeInfo of ", name, " has rank ", info[0], ", outside 0 to ",
           kMaxRank);
  }
  const int64_t flags = info[2 * info[0] + 1] & ~kEmptyFlag;
  const DType dtype = likely_dtype(flags);
  if (kDTypes[dtype].flags != flags) {
    refuse(ND4J_ERROR_TYPE, "the shapeInfo of ", name, " has the flags ", flags,
           ", which name no dtype");
  }
  Layout layout(info, dtype);
  for (const int64_t extent : layout.shape()) {
    if (extent < 0) {
      refuse(ND4J_ERROR_VALUE, "the shape ", layout.shape(), " of ", name,
             " has a negative extent");
    }
  }
  bool empty = false;
  int64_t reach = 1;  // elements from the lowest address to the highest
  int64_t bytes = 0;
  for (int axis = layout.rank() - 1; axis >= 0; --axis) {
    const int64_t extent = layout.extent(axis);
    const int64_t stride = layout.stride(axis);
    empty |= extent == 0;
    if (extent <= 1) continue;
    layout.c_contiguous_ &= stride == layout.length_;
    if (__builtin_mul_overflow(layout.length_, extent, &layout.length_) ||
        __builtin_mul_overflow(layout.length_, size_of(dtype), &bytes)) {
      refuse(ND4J_ERROR_OVERFLOW, "the shape ", layout.shape(), " of ", name,
             " holds more than 2^63 bytes");
    }
    int64_t distance = 0;
    if (__builtin_mul_overflow(stride, stride < 0 ? 1 - extent : extent - 1, &distance) ||
        __builtin_add_overflow(reach, distance, &reach) ||
        __builtin_mul_overflow(reach, size_of(dtype), &bytes)) {
      refuse(ND4J_ERROR_OVERFLOW, "the strides ", layout.strides(), " of ", name,
             " reach over more than 2^63 bytes");
    }
  }
  if (empty) {
    layout.length_ = 0;
    layout.c_contiguous_ = true;
  }
  return layout;
}

ByteSpan Layout::span() const {
  if (empty()) return {0, 0};
  ByteSpan span{0, size_of(dtype_)};
  for (int axis = 0; axis < rank(); ++axis) {
    const int64_t distance = (extent(axis) - 1) * stride(axis) * size_of(dtype_);
    (distance < 0 ? span.begin : span.end) += distance;
  }
  return span;
}

void Operand::check_unusable_buffer(const void* buffer, Layout layout, const char* name) {
  if (layout.empty()) return;
  if (buffer == nullptr) refuse(ND4J_ERROR_VALUE, "the buffer of ", name, " is null");
  refuse(ND4J_ERROR_VALUE, "the buffer of ", name, " is not aligned to the ",
         size_of(layout.dtype()), " bytes of ", layout.dtype());
}

int checked_axis(int64_t axis, int rank) {
  if (axis < -rank || axis >= rank) {
    refuse(ND4J_ERROR_AXIS, "axis ", axis, " is out of range for rank ", rank);
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

}  // namespace nd4j
