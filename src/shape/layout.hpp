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

// A validated shapeInfo, which it borrows.
class Layout {
 public:
  // `name` is the array's name in messages: "x", "z".
  [[gnu::always_inline]] Layout(const int64_t* info, const char* name) : info_(info) {
    if (info == nullptr) refuse(ND4J_ERROR_VALUE, "the shapeInfo of ", name, " is null");
    const int64_t rank = info[0];
    if (static_cast<uint64_t>(rank) > kMaxRank) refuse_rank(rank, name);
    dtype_ = dtype_from_flags(info[2 * rank + 1] & ~kEmptyFlag, name);
    // Up to this length, an array in C order cannot overflow whatever its dtype.
    constexpr uint64_t kSurelyFits = uint64_t{1} << 59;
    int64_t length = 1;
    for (int64_t axis = rank; axis > 0; --axis) {
      if (info[rank + axis] != length || __builtin_mul_overflow(length, info[axis], &length) ||
          static_cast<uint64_t>(length) - 1 >= kSurelyFits) {
        *this = read_any_strides(info, dtype_, name);
        return;
      }
    }
    length_ = length;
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

  [[noreturn]] static void refuse_rank(int64_t rank, const char* name);
  static Layout read_any_strides(const int64_t* info, DType dtype, const char* name);

  static DType dtype_from_flags(int64_t flags, const char* name) {
    // The flags of the dtypes all differ modulo this, which makes it a perfect hash.
    constexpr uint32_t kBuckets = 29;
    static constexpr auto kByHash = [] {
      std::array<DType, kBuckets> table{};
      table.fill(DType::boolean);
      for_each_dtype([&](DType dtype, auto) { table[kDTypes[dtype].flags % kBuckets] = dtype; });
      return table;
    }();
    const DType dtype = kByHash[static_cast<uint32_t>(flags) % kBuckets];
    if (kDTypes[dtype].flags != flags) {
      refuse(ND4J_ERROR_TYPE, "the shapeInfo of ", name, " has the flags ", flags,
             ", which name no dtype");
    }
    return dtype;
  }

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
