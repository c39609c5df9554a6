// Reading a shapeInfo. The common case is inline, because a small op spends most of its time here.
#pragma once

#include <nd4j/shape_info.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/error.hpp"
#include "dtype/dtype.hpp"

namespace nd4j {

constexpr int kMaxRank = ND4J_MAX_RANK;
constexpr int64_t kEmptyFlag = 8;

using Extents = std::span<const int64_t>;

// Byte offsets [begin, end) from an array's buffer.
struct ByteSpan {
  int64_t begin;
  int64_t end;
};

// The only dtype that could have these flags. The caller checks that it has.
inline DType likely_dtype(int64_t flags) {
  // The flags of the dtypes all differ modulo this, which makes it a perfect hash.
  constexpr uint32_t kBuckets = 29;
  static constexpr auto kByHash = [] {
    std::array<DType, kBuckets> table{};
    table.fill(DType::boolean);
    for_each_dtype([&](DType dtype, auto) { table[kDTypes[dtype].flags % kBuckets] = dtype; });
    return table;
  }();
  return kByHash[static_cast<uint32_t>(flags) % kBuckets];
}

// The length of an array whose rank and shape are valid and whose strides are just those of C
// order. 0 for any other, and for one that is empty or so long that it needs a closer look.
[[gnu::always_inline]] inline int64_t c_order_length(const int64_t* info) {
  const int64_t rank = info[0];
  if (static_cast<uint64_t>(rank) > kMaxRank) return 0;
  int64_t length = 1;
  for (int64_t axis = rank; axis > 0; --axis) {
    if (info[rank + axis] != length || __builtin_mul_overflow(length, info[axis], &length) ||
        length >> 59 != 0) {
      return 0;
    }
  }
  return length;
}

// A validated shapeInfo, which it borrows.
class Layout {
 public:
  // `name` is the array's name in messages: "x", "z".
  [[gnu::always_inline]] Layout(const int64_t* info, const char* name) : info_(info) {
    length_ = info != nullptr ? c_order_length(info) : 0;
    if (length_ != 0) {
      const int64_t flags = info[2 * info[0] + 1];
      dtype_ = likely_dtype(flags);
      if (kDTypes[dtype_].flags == flags) return;
    }
    *this = read_any(info, name);
  }

  int rank() const { return static_cast<int>(info_[0]); }
  Extents shape() const { return {info_ + 1, static_cast<size_t>(info_[0])}; }
  Extents strides() const { return {info_ + 1 + info_[0], static_cast<size_t>(info_[0])}; }
  int64_t extent(int axis) const { return info_[1 + axis]; }
  int64_t stride(int axis) const { return info_[1 + info_[0] + axis]; }
  DType dtype() const { return dtype_; }
  int64_t length() const { return length_; }
  bool empty() const { return length_ == 0; }

  // Whether the elements lie one after another in C order. An empty array's do.
  bool c_contiguous() const { return c_contiguous_; }

  bool same_shape(const Layout& other) const {
    if (info_ == other.info_) return true;
    for (int64_t i = 0; i <= info_[0]; ++i) {
      if (info_[i] != other.info_[i]) return false;
    }
    return true;
  }

  ByteSpan span() const;

 private:
  Layout(const int64_t* info, DType dtype) : info_(info), dtype_(dtype) {}

  static Layout read_any(const int64_t* info, const char* name);

  const int64_t* info_;
  int64_t length_ = 1;
  DType dtype_ = DType::none;
  bool c_contiguous_ = true;
};

// A buffer with its layout. Inputs are held through the same type, and are never written.
struct Operand {
  [[gnu::always_inline]] Operand(const void* buffer, const Layout& buffer_layout, const char* name)
      : data(static_cast<std::byte*>(const_cast<void*>(buffer))), layout(buffer_layout) {
    const auto misalignment = reinterpret_cast<intptr_t>(buffer) & (size_of(dtype()) - 1);
    if (buffer == nullptr || misalignment != 0) check_unusable_buffer(buffer, layout, name);
  }

  [[gnu::always_inline]] Operand(const void* buffer, const int64_t* info, const char* name)
      : Operand(buffer, Layout(info, name), name) {}

  DType dtype() const { return layout.dtype(); }

  std::byte* data;
  Layout layout;

 private:
  // Refuses it, unless the array is empty.
  [[gnu::cold]] static void check_unusable_buffer(const void* buffer, Layout layout,
                                                  const char* name);
};

// The axis that a caller means, counting a negative one from the end. Refuses one out of range.
int checked_axis(int64_t axis, int rank);

}  // namespace nd4j
