/* Small ops called from C, where no host's cost hides the library's own. */
#include <nd4j/native_ops.h>
#include <stddef.h>

ND4J_API nd4j_status loop_addi(float* x, const float* y, int64_t length, int64_t calls) {
  int32_t add = 0;
  int64_t info[ND4J_MAX_SHAPE_INFO_LENGTH];
  nd4j_status status = nd4j_find_op("add", &add);
  if (status == ND4J_OK) {
    status = nd4j_shape_info_contiguous(ND4J_FLOAT32, 1, &length, ND4J_ORDER_C, info);
  }
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    status = nd4j_exec_pairwise(NULL, add, x, info, y, info, x, info);
  }
  return status;
}

ND4J_API nd4j_status count_addi_256(int64_t calls) {
  float x[256] = {0};
  const float y[256] = {1};
  return loop_addi(x, y, 256, calls);
}
