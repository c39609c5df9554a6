#include <nd4j/softmax.h>

#include "guarded.hpp"
#include "memory/access.hpp"
#include "sized_struct.hpp"
#include "softmax/softmax.hpp"

using namespace nd4j;

namespace {

Softmax checked_softmax(int32_t op, const int64_t* x_info, const int32_t* axes, int32_t axis_count,
                        const nd4j_softmax_options* options) {
  constexpr size_t kFirstSize = 8;
  return {checked_op(op, Family::softmax),
          {x_info, "x"},
          axes,
          axis_count,
          read_sized(options, kFirstSize, "options")};
}

}  // namespace

nd4j_status nd4j_exec_softmax(nd4j_context* context, int32_t op, const void* x,
                              const int64_t* x_info, const int32_t* axes, int32_t axis_count,
                              const nd4j_softmax_options* options, void* z, const int64_t* z_info) {
  return guarded({"exec_softmax", op}, [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(z, z_info, "z"));
    checked_softmax(op, x_info, axes, axis_count, options).run(entered, x, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_softmax(nd4j_context* /*context*/, int32_t op, const int64_t* x_info,
                               const int32_t* axes, int32_t axis_count,
                               const nd4j_softmax_options* options, int64_t* z_info) {
  return guarded({"infer_softmax", op}, [&] {
    checked_softmax(op, x_info, axes, axis_count, options).infer().write(z_info, "z_info");
  });
}
