// What a backend provides for sparse matrices. Those that return a value wait for the device.
#pragma once

#include <optional>
#include <span>

#include "../backend.hpp"
#include "sparse/formats.hpp"

namespace nd4j::backend {

// For checking a caller's indices: only these three meet unchecked data.
int64_t read_index(Context& context, const std::byte* indices, DType dtype, int64_t position);
std::optional<int64_t> first_entry_outside(Context& context, const Coo& a);
std::optional<int64_t> first_descent(Context& context, std::span<const int64_t> starts);

// Writes each entry's row, given the row pointers.
void expand_rows(Context& context, std::span<const int64_t> starts, std::byte* rows, DType index);

// Duplicates add up in the order given. Time and memory do not grow with the number of columns.
Csr compress(Context& context, const Coo& a);
Csr compress(Context& context, DenseRows x, MatrixShape shape, SparseTypes types);

// Writes every element of z, which is not empty.
void densify(Context& context, const Csr& a, DenseRows z);

// Makes row i of the contiguous `rows` a copy of row cols[i] of b, and sets new_cols[i] to i.
void gather_rows(Context& context, const StridedRows& b, const Columns& cols, std::byte* rows,
                 std::byte* new_cols);

// z is not empty. Only the Csr may have no entries. `cols` stands in for its columns.
void multiply(Context& context, const Coo& a, const DenseOperands& dense);
void multiply(Context& context, const Csr& a, const std::byte* cols, const DenseOperands& dense);

// Whether gemm would beat `multiply`. The answer does not depend on the thread count.
bool dense_is_faster(MatrixShape shape, DType dtype, int64_t count, int64_t n);

bool all_finite(Context& context, const std::byte* values, DType dtype, int64_t count,
                int64_t stride);

}  // namespace nd4j::backend
