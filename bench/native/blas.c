/* BLAS routines called from C, where no host's cost hides the library's own. */
#include <nd4j/native_ops.h>
#include <stddef.h>
#include <string.h>

static const nd4j_scalar kMinusOne = {ND4J_SCALAR_FLOAT, 0, {.f = -1}};
static const nd4j_scalar kZero = {ND4J_SCALAR_FLOAT, 0, {.f = 0}};

#define REPEAT_IF(name, call)                                      \
  if (strcmp(routine, name) == 0) {                                \
    for (; calls > 0 && status == ND4J_OK; --calls) status = call; \
  }

/* Makes `calls` calls of the named routine, with alpha -1 and beta 0. `a` is square and in C order.
 */
ND4J_API nd4j_status loop_blas(const char* routine, int32_t dtype, int64_t length, void* x, void* y,
                               void* a, void* z, int64_t calls) {
  int64_t vector[ND4J_MAX_SHAPE_INFO_LENGTH];
  int64_t matrix[ND4J_MAX_SHAPE_INFO_LENGTH];
  int64_t scalar[ND4J_MAX_SHAPE_INFO_LENGTH];
  const int64_t shape[] = {length, length};
  const int32_t result = strcmp(routine, "iamax") == 0 ? ND4J_INT64 : dtype;
  nd4j_status status = nd4j_shape_info_contiguous(dtype, 1, shape, ND4J_ORDER_C, vector);
  if (status == ND4J_OK) status = nd4j_shape_info_contiguous(dtype, 2, shape, ND4J_ORDER_C, matrix);
  if (status == ND4J_OK) status = nd4j_shape_info_contiguous(result, 0, NULL, ND4J_ORDER_C, scalar);
  REPEAT_IF("asum", nd4j_exec_asum(NULL, x, vector, z, scalar))
  REPEAT_IF("axpy", nd4j_exec_axpy(NULL, &kMinusOne, x, vector, y, vector))
  REPEAT_IF("copy", nd4j_exec_vector_copy(NULL, x, vector, y, vector))
  REPEAT_IF("dot", nd4j_exec_dot(NULL, x, vector, y, vector, z, scalar))
  REPEAT_IF("iamax", nd4j_exec_iamax(NULL, x, vector, z, scalar))
  REPEAT_IF("nrm2", nd4j_exec_nrm2(NULL, x, vector, z, scalar))
  REPEAT_IF("scal", nd4j_exec_scal(NULL, &kMinusOne, y, vector))
  REPEAT_IF("swap", nd4j_exec_swap(NULL, x, vector, y, vector))
  REPEAT_IF("gemv", nd4j_exec_gemv(NULL, &kMinusOne, a, matrix, x, vector, &kZero, y, vector))
  REPEAT_IF("ger", nd4j_exec_ger(NULL, &kMinusOne, x, vector, y, vector, a, matrix))
  return status;
}

static nd4j_status count(const char* routine, int64_t calls) {
  enum { kLength = 757 };
  float x[kLength] = {1};
  float y[kLength] = {2};
  int64_t z = 0;
  return loop_blas(routine, ND4J_FLOAT32, kLength, x, y, NULL, &z, calls);
}

ND4J_API nd4j_status count_asum_757(int64_t calls) { return count("asum", calls); }
ND4J_API nd4j_status count_axpy_757(int64_t calls) { return count("axpy", calls); }
ND4J_API nd4j_status count_copy_757(int64_t calls) { return count("copy", calls); }
ND4J_API nd4j_status count_dot_757(int64_t calls) { return count("dot", calls); }
ND4J_API nd4j_status count_iamax_757(int64_t calls) { return count("iamax", calls); }
ND4J_API nd4j_status count_nrm2_757(int64_t calls) { return count("nrm2", calls); }
ND4J_API nd4j_status count_scal_757(int64_t calls) { return count("scal", calls); }
ND4J_API nd4j_status count_swap_757(int64_t calls) { return count("swap", calls); }
