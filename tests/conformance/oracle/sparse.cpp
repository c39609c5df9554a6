#include "oracle/sparse.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "oracle/promotion.hpp"

namespace conformance {
namespace {

SparseEntries entries_of(const SparseMatrix& a) {
  SparseEntries entries{a.shape, a.rows.values(), a.cols.values(), a.values.values()};
  if (a.format == ND4J_SPARSE_COO) return entries;
  const Values pointers = std::exchange(entries.rows, {});
  for (int64_t row = 0; row < a.shape[0]; ++row) entries.rows.resize(pointers[row + 1], row);
  return entries;
}

Expected expected_product(const SparseMatrix& matrix, const Array& given_b, int32_t flags) {
  SparseEntries a = entries_of(matrix);
  if ((flags & ND4J_SPARSE_ADJOINT_A) != 0) a = a.transposed();
  const Array b = (flags & ND4J_SPARSE_ADJOINT_B) != 0 ? given_b.transposed() : given_b;
  Shape shape = b.shape();
  if (shape.empty() || shape.size() > 2 || shape[0] != a.shape[1]) {
    return {.status = ND4J_ERROR_VALUE};
  }
  shape[0] = a.shape[0];
  const int64_t n = shape.size() == 2 ? shape[1] : 1;
  const Values dense = b.values();
  Values z(length_of(shape));
  for (size_t entry = 0; entry < a.values.size(); ++entry) {
    const auto row = static_cast<int64_t>(a.rows[entry]);
    const auto col = static_cast<int64_t>(a.cols[entry]);
    for (int64_t j = 0; j < n; ++j) z[row * n + j] += a.values[entry] * dense[col * n + j];
  }
  // The slack lets a sum of zeros have either sign.
  return {promote(matrix.values.dtype(), b.dtype()), shape, z, Values(z.size(), 1e-30)};
}

}  // namespace

nd4j_sparse_arrays SparseMatrix::arguments() const {
  return {sizeof(nd4j_sparse_arrays),
          format,
          shape[0],
          shape[1],
          rows.data(),
          rows.info(),
          cols.data(),
          cols.info(),
          values.data(),
          values.info()};
}

SparseEntries SparseEntries::random(Sampler& sampler, const Shape& shape, int64_t count) {
  return {shape, sampler.integers(count, 0, shape[0] - 1), sampler.integers(count, 0, shape[1] - 1),
          sampler.integers(count, -3, 3)};
}

SparseEntries SparseEntries::by_row() const {
  std::vector<size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t i, size_t j) { return rows[i] < rows[j]; });
  SparseEntries sorted{shape};
  for (const size_t i : order) {
    sorted.rows.push_back(rows[i]);
    sorted.cols.push_back(cols[i]);
    sorted.values.push_back(values[i]);
  }
  return sorted;
}

SparseEntries SparseEntries::canonical() const {
  std::map<std::pair<Value, Value>, Value> sums;
  for (size_t i = 0; i < values.size(); ++i) sums[{rows[i], cols[i]}] += values[i];
  SparseEntries result{shape};
  for (const auto& [position, sum] : sums) {
    result.rows.push_back(position.first);
    result.cols.push_back(position.second);
    result.values.push_back(sum);
  }
  return result;
}

Values SparseEntries::row_pointers() const {
  Values pointers(shape[0] + 1);
  for (const Value row : rows) ++pointers[static_cast<size_t>(row) + 1];
  std::partial_sum(pointers.begin(), pointers.end(), pointers.begin());
  return pointers;
}

SparseMatrix SparseEntries::as(int32_t format, Dtype dtype, Dtype index) const {
  if (format == ND4J_SPARSE_COO)
    return {format, shape, {index, rows}, {index, cols}, {dtype, values}};
  const SparseEntries sorted = by_row();
  return {format, shape, {index, row_pointers()}, {index, sorted.cols}, {dtype, sorted.values}};
}

PreparedSparse prepare_sparse(const SparseMatrix& a) {
  const nd4j_sparse_arrays arguments = a.arguments();
  nd4j_sparse_matrix* matrix = nullptr;
  must(nd4j_sparse_prepare(nullptr, &arguments, &matrix));
  return {matrix, nd4j_sparse_destroy};
}

PreparedSparse prepare_sparse(const Array& dense) {
  nd4j_sparse_matrix* matrix = nullptr;
  must(nd4j_sparse_prepare_dense(nullptr, dense.data(), dense.info(), &matrix));
  return {matrix, nd4j_sparse_destroy};
}

Call sparse_matmul(SparseRoute route, const SparseMatrix& a, const Array& b, int32_t flags) {
  const PreparedSparse prepared = route == SparseRoute::kStraight ? nullptr : prepare_sparse(a);
  if (route == SparseRoute::kPreparedWithoutBlas) flags |= ND4J_SPARSE_NO_BLAS;
  return {"sparse_matmul",
          {a.rows, a.cols, a.values, b},
          "shape " + describe(a.shape) + ", flags " + std::to_string(flags) +
              (prepared ? ", prepared" : ", straight"),
          [=] { return expected_product(a, b, flags); },
          [=](int64_t* z_info) {
            return nd4j_infer_sparse_matmul(nullptr, a.values.dtype(), a.shape[0], a.shape[1],
                                            flags, b.info(), z_info);
          },
          [=](const Array& z) {
            const nd4j_sparse_arrays arguments = a.arguments();
            return prepared ? nd4j_exec_prepared_matmul(nullptr, prepared.get(), flags, b.data(),
                                                        b.info(), z.data(), z.info())
                            : nd4j_exec_sparse_matmul(nullptr, &arguments, flags, b.data(),
                                                      b.info(), z.data(), z.info());
          }};
}

}  // namespace conformance
