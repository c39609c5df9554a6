/* Sparse matrices of float32 or float64: products with dense operands, and conversions. */
#ifndef ND4J_SPARSE_H
#define ND4J_SPARSE_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* What `rows` holds. */
enum {
  ND4J_SPARSE_COO = 1, /* each entry's row */
  ND4J_SPARSE_CSR = 2  /* row_count + 1 pointers, from 0 up to the number of entries: row i has the
                          entries from rows[i] to just before rows[i + 1] */
};

/* A matrix in the caller's arrays: three vectors of any stride. `rows` and `cols` are int32 or
 * int64. Entries may come in any order, and those at one position add up.
 *
 * Every call that takes one checks all of it before it writes anything, and its message names the
 * first bad entry: ND4J_ERROR_INDEX for an index out of range, ND4J_ERROR_VALUE for a row pointer.
 * The arrays must not change during the call, and nothing refers to them after it. */
typedef struct nd4j_sparse_arrays {
  int32_t size; /* sizeof(nd4j_sparse_arrays) */
  int32_t format;
  int64_t row_count;
  int64_t col_count;
  const void* rows;
  const int64_t* rows_info;
  const void* cols;
  const int64_t* cols_info;
  const void* values;
  const int64_t* values_info;
} nd4j_sparse_arrays;

/* Makes that check and does nothing else. */
ND4J_API nd4j_status nd4j_sparse_check(nd4j_context* context, const nd4j_sparse_arrays* a);

/* The flags of a product. The adjoint of a real matrix is its transpose. */
enum {
  ND4J_SPARSE_ADJOINT_A = 1,
  ND4J_SPARSE_ADJOINT_B = 2, /* a vector is its own adjoint */
  ND4J_SPARSE_NO_BLAS = 4    /* sparse kernels only, so the bits never depend on the thread count */
};

/* z = a times b, straight from the arrays and never through BLAS. After the adjoints a is (m,k),
 * and b and z are (k,n) and (m,n), or (k,) and (m,). The product is computed in the dtype that a
 * and b promote to, and z takes it under the same_kind rule. An element of b counts only where it
 * meets an entry, so any other may be NaN or infinite. An entry whose value is 0 is an entry. */
ND4J_API nd4j_status nd4j_exec_sparse_matmul(nd4j_context* context, const nd4j_sparse_arrays* a,
                                             int32_t flags, const void* b, const int64_t* b_info,
                                             void* z, const int64_t* z_info);

/* The output of either product, for a matrix of this dtype and shape. It is in C order. */
ND4J_API nd4j_status nd4j_infer_sparse_matmul(nd4j_context* context, int32_t dtype,
                                              int64_t row_count, int64_t col_count, int32_t flags,
                                              const int64_t* b_info, int64_t* z_info);

/* A prepared matrix: the library's own copy of the entries, sorted, with duplicates added up. Its
 * value never changes, and any number of threads may use it at once. Its memory is proportional to
 * its entries and rows, and to its columns too once its adjoint has been used. */
typedef struct nd4j_sparse_matrix nd4j_sparse_matrix;

/* Each makes a matrix, which the caller destroys. The entries of a dense x, which has rank 2, are
 * its elements that do not equal 0. */
ND4J_API nd4j_status nd4j_sparse_prepare(nd4j_context* context, const nd4j_sparse_arrays* a,
                                         nd4j_sparse_matrix** matrix);
ND4J_API nd4j_status nd4j_sparse_prepare_dense(nd4j_context* context, const void* x,
                                               const int64_t* x_info, nd4j_sparse_matrix** matrix);

/* No call that uses the matrix may be running. Destroying NULL does nothing. */
ND4J_API nd4j_status nd4j_sparse_destroy(nd4j_sparse_matrix* matrix);

/* As nd4j_exec_sparse_matmul, through the sparse kernels or dense BLAS, whichever is estimated to
 * be faster. The choice shows in rounding alone. */
ND4J_API nd4j_status nd4j_exec_prepared_matmul(nd4j_context* context, const nd4j_sparse_matrix* a,
                                               int32_t flags, const void* b, const int64_t* b_info,
                                               void* z, const int64_t* z_info);

/* To convert between COO, CSR and dense, prepare the source. nd4j_sparse_describe then counts the
 * entries, and nd4j_sparse_to_arrays or nd4j_sparse_to_dense fills the caller's outputs. */
typedef struct nd4j_sparse_description {
  int32_t size; /* set by the caller to sizeof(nd4j_sparse_description) */
  int32_t dtype;
  int64_t row_count;
  int64_t col_count;
  int64_t entry_count;
} nd4j_sparse_description;

ND4J_API nd4j_status nd4j_sparse_describe(const nd4j_sparse_matrix* a,
                                          nd4j_sparse_description* description);

/* Writes the entries by row and then by column, each position once. `flags` is 0, or
 * ND4J_SPARSE_ADJOINT_A for those of the adjoint. Refuses outputs of other lengths or that overlap
 * each other, and an int32 output that could not hold every index of the shape or every pointer. */
ND4J_API nd4j_status nd4j_sparse_to_arrays(nd4j_context* context, const nd4j_sparse_matrix* a,
                                           int32_t format, int32_t flags, void* rows,
                                           const int64_t* rows_info, void* cols,
                                           const int64_t* cols_info, void* values,
                                           const int64_t* values_info);

/* z = a, with 0 where there is no entry. z has a's shape and any float dtype. */
ND4J_API nd4j_status nd4j_sparse_to_dense(nd4j_context* context, const nd4j_sparse_matrix* a,
                                          void* z, const int64_t* z_info);

ND4J_END_C

#endif
