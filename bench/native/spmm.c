/* z = a times b from C, with a held in each of the ways that the library offers. */
#include <nd4j/native_ops.h>
#include <stddef.h>

/* spmm.py builds the same struct. */
typedef struct spmm_case {
  int32_t dtype;
  int64_t m, k, n, count;
  const int32_t* rows;
  const int32_t* cols;
  const void* values;
  const void* dense;
  const void* b;
  void* z;
  nd4j_sparse_matrix* prepared; /* from spmm_keep_prepared */
} spmm_case;

typedef int64_t shape_info[ND4J_MAX_SHAPE_INFO_LENGTH];

typedef struct layouts {
  shape_info indices, values, dense, b, z;
  nd4j_sparse_arrays coo;
} layouts;

/* A failure here leaves a shapeInfo that the product refuses. With one column, b and z are vectors.
 */
static void lay_out(const spmm_case* c, layouts* to) {
  const int32_t rank = c->n == 1 ? 1 : 2;
  nd4j_shape_info_contiguous(ND4J_INT32, 1, &c->count, ND4J_ORDER_C, to->indices);
  nd4j_shape_info_contiguous(c->dtype, 1, &c->count, ND4J_ORDER_C, to->values);
  nd4j_shape_info_contiguous(c->dtype, 2, (int64_t[]){c->m, c->k}, ND4J_ORDER_C, to->dense);
  nd4j_shape_info_contiguous(c->dtype, rank, (int64_t[]){c->k, c->n}, ND4J_ORDER_C, to->b);
  nd4j_shape_info_contiguous(c->dtype, rank, (int64_t[]){c->m, c->n}, ND4J_ORDER_C, to->z);
  to->coo = (nd4j_sparse_arrays){sizeof(nd4j_sparse_arrays),
                                 ND4J_SPARSE_COO,
                                 c->m,
                                 c->k,
                                 c->rows,
                                 to->indices,
                                 c->cols,
                                 to->indices,
                                 c->values,
                                 to->values};
}

ND4J_API nd4j_status spmm_keep_prepared(spmm_case* c) {
  layouts l = {0};
  lay_out(c, &l);
  return nd4j_sparse_prepare(NULL, &l.coo, &c->prepared);
}

ND4J_API nd4j_status loop_spmm_prepared(const spmm_case* c, int64_t calls) {
  layouts l = {0};
  lay_out(c, &l);
  nd4j_status status = ND4J_OK;
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    status = nd4j_exec_prepared_matmul(NULL, c->prepared, 0, c->b, l.b, c->z, l.z);
  }
  return status;
}

ND4J_API nd4j_status loop_spmm_coo(const spmm_case* c, int64_t calls) {
  layouts l = {0};
  lay_out(c, &l);
  nd4j_status status = ND4J_OK;
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    status = nd4j_exec_sparse_matmul(NULL, &l.coo, 0, c->b, l.b, c->z, l.z);
  }
  return status;
}

/* Prepares the matrix for a single product, which also builds whatever that product needs. */
ND4J_API nd4j_status loop_spmm_first(const spmm_case* c, int64_t calls) {
  layouts l = {0};
  lay_out(c, &l);
  nd4j_status status = ND4J_OK;
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    nd4j_sparse_matrix* a = NULL;
    status = nd4j_sparse_prepare(NULL, &l.coo, &a);
    if (status == ND4J_OK) status = nd4j_exec_prepared_matmul(NULL, a, 0, c->b, l.b, c->z, l.z);
    nd4j_sparse_destroy(a);
  }
  return status;
}

ND4J_API nd4j_status loop_spmm_dense(const spmm_case* c, int64_t calls) {
  layouts l = {0};
  lay_out(c, &l);
  const nd4j_scalar one = {ND4J_SCALAR_INT, 0, {1}};
  const nd4j_scalar zero = {ND4J_SCALAR_INT, 0, {0}};
  nd4j_status status = ND4J_OK;
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    status = (c->n == 1 ? nd4j_exec_gemv : nd4j_exec_gemm)(NULL, &one, c->dense, l.dense, c->b, l.b,
                                                           &zero, c->z, l.z);
  }
  return status;
}
