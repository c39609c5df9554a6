/* concat called from C, as a host that knows its result's shape would call it. */
#include <nd4j/native_ops.h>
#include <stddef.h>

ND4J_API nd4j_status loop_concat(const void* const* xs, const int64_t* const* x_infos,
                                 int64_t count, int32_t axis, void* z, const int64_t* z_info,
                                 int64_t calls) {
  nd4j_status status = ND4J_OK;
  for (int64_t call = 0; call < calls && status == ND4J_OK; ++call) {
    status = nd4j_exec_concat(NULL, xs, x_infos, count, axis, z, z_info);
  }
  return status;
}
