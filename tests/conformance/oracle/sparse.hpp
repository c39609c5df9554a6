// Sparse matrices as lists of entries, and their products entry by entry.
#pragma once

#include <memory>

#include "harness/call.hpp"
#include "harness/sampler.hpp"

namespace conformance {

// A caller's three vectors.
struct SparseMatrix {
  int32_t format;
  Shape shape;
  Array rows;
  Array cols;
  Array values;

  [[nodiscard]] nd4j_sparse_arrays arguments() const;
};

struct SparseEntries {
  Shape shape;
  Values rows = {};
  Values cols = {};
  Values values = {};

  // Small whole numbers, whose sums are exact, at random positions with repeats.
  static SparseEntries random(Sampler& sampler, const Shape& shape, int64_t count);

  // Stably by row alone; and by row and column, with repeats added up.
  [[nodiscard]] SparseEntries by_row() const;
  [[nodiscard]] SparseEntries canonical() const;

  [[nodiscard]] SparseEntries transposed() const {
    return {{shape[1], shape[0]}, cols, rows, values};
  }
  [[nodiscard]] Values row_pointers() const;

  [[nodiscard]] SparseMatrix as(int32_t format, Dtype dtype, Dtype index = ND4J_INT32) const;
};

using PreparedSparse = std::shared_ptr<nd4j_sparse_matrix>;

PreparedSparse prepare_sparse(const SparseMatrix& a);
PreparedSparse prepare_sparse(const Array& dense);

enum class SparseRoute : uint8_t { kStraight, kPrepared, kPreparedWithoutBlas };

inline constexpr std::array kSparseRoutes{SparseRoute::kStraight, SparseRoute::kPrepared,
                                          SparseRoute::kPreparedWithoutBlas};

// The oracle is exact, so the inputs' sums must be too.
Call sparse_matmul(SparseRoute route, const SparseMatrix& a, const Array& b, int32_t flags = 0);

}  // namespace conformance
