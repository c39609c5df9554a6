// A sparse matrix in a caller's arrays, and the rules that those must keep.
#pragma once

#include <nd4j/sparse.h>

#include <vector>

#include "sparse/views.hpp"

namespace nd4j {

// Each refuses what a sparse matrix cannot have.
MatrixShape checked_shape(int64_t rows, int64_t cols);
DType checked_value_dtype(DType dtype);

// The narrower index dtype that can number the rows and the columns.
DType index_dtype_for(MatrixShape shape);

// The three vectors, with their ranks, lengths and dtypes checked but their contents not read.
struct SparseArrays {
  explicit SparseArrays(const nd4j_sparse_arrays& given);

  int64_t count() const { return values.layout.length(); }
  bool may_overlap(const Operand& other) const;

  bool compressed;  // CSR
  MatrixShape shape;
  Operand rows;
  Operand cols;
  Operand values;
};

// The entries of such arrays, checked. It borrows the arrays, and owns what had to be converted.
class CheckedEntries {
 public:
  // The values are cast to `dtype`.
  CheckedEntries(Context& context, const SparseArrays& arrays, DType dtype);

  const Coo& coo() const { return coo_; }

  // Casts the indices to index_dtype_for their shape.
  void narrow_indices(Context& context);

 private:
  const std::byte* contiguous(Context& context, const MatrixView& vector, DType dtype);
  const std::byte* checked_expansion(Context& context, const Operand& pointers);
  void check_indices(Context& context) const;

  std::vector<Scratch> converted_;
  Coo coo_;
};

}  // namespace nd4j
