// The forms in which checked matrices reach a backend. Every pointer is to the backend's device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dtype/dtype.hpp"
#include "memory/scratch.hpp"

namespace nd4j {

struct MatrixShape {
  int64_t rows;
  int64_t cols;

  MatrixShape transposed() const { return {cols, rows}; }
};

struct SparseTypes {
  DType value;  // float32 or float64
  DType index;  // int32 or int64
};

// Borrowed entries in any order, in three contiguous arrays.
struct Coo {
  MatrixShape shape;
  SparseTypes types;
  int64_t count;
  const std::byte* rows;
  const std::byte* cols;
  const std::byte* values;

  Coo transposed() const { return {shape.transposed(), types, count, cols, rows, values}; }

  Coo between(int64_t begin, int64_t end) const {
    const int64_t skipped = begin * size_of(types.index);
    return {shape,          types,          end - begin,
            rows + skipped, cols + skipped, values + begin * size_of(types.value)};
  }
};

// Owned entries by row and then by column, each position once.
struct Csr {
  MatrixShape shape;
  SparseTypes types;
  int64_t count = 0;
  int64_t longest_row = 0;
  Scratch starts = {};  // shape.rows + 1 pointers, always int64
  Scratch cols = {};
  Scratch values = {};
  Scratch rows = {};  // each entry's row, if the backend has a use for them

  std::span<const int64_t> row_pointers() const {
    return {starts.as<const int64_t>(), static_cast<size_t>(shape.rows + 1)};
  }
  Coo entries(const std::byte* entry_rows) const {
    return {shape, types, count, entry_rows, cols.data(), values.data()};
  }
};

// A dense matrix whose rows are each contiguous.
struct DenseRows {
  std::byte* data;
  int64_t stride;  // in elements, of either sign
};

// A dense matrix of any dtype and strides, which are in elements.
struct StridedRows {
  const std::byte* data;
  DType dtype;
  int64_t width;
  int64_t row_stride;
  int64_t col_stride;
};

// Each entry's column, which is the row of b that it meets.
struct Columns {
  const std::byte* data;
  DType dtype;
  int64_t count;
};

// The dense operands of z = a times b. They have a's dtype and n columns, and z overlaps no input.
struct DenseOperands {
  DenseRows b;
  DenseRows z;
  int64_t n;
};

// Calls visit(Value{}, Index{}).
decltype(auto) visit_types(SparseTypes types, const auto& visit) {
  if (types.value == DType::float32) {
    return types.index == DType::int32 ? visit(float{}, int32_t{}) : visit(float{}, int64_t{});
  }
  return types.index == DType::int32 ? visit(double{}, int32_t{}) : visit(double{}, int64_t{});
}

}  // namespace nd4j
