#include "reduce3/reduce3.hpp"

#include <nd4j/reduce3.h>

#include "guarded.hpp"
#include "memory/access.hpp"
#include "sized_struct.hpp"

using namespace nd4j;

namespace {

ReducedAxes reduced_axes(const int32_t* axes, int32_t count, const nd4j_reduce3_options* options) {
  constexpr size_t kFirstSize = 8;
  return {axes, count, read_sized(options, kFirstSize, "options").keep_dims != 0};
}

}  // namespace

nd4j_status nd4j_exec_reduce3(nd4j_context* context, int32_t op, const void* x,
                              const int64_t* x_info, const void* y, const int64_t* y_info,
                              const int32_t* axes, int32_t axis_count,
                              const nd4j_reduce3_options* options, void* z, const int64_t* z_info) {
  return guarded({"exec_reduce3", op}, [&] {
    Context& entered =
        enter(context, reads(x, x_info, "x"), reads(y, y_info, "y"), writes(z, z_info, "z"));
    reduce3(entered, checked_op(op, Family::reduce3), {x, x_info, "x"}, {y, y_info, "y"},
            reduced_axes(axes, axis_count, options), {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_reduce3(nd4j_context* context, int32_t op, const int64_t* x_info,
                               const int64_t* y_info, const int32_t* axes, int32_t axis_count,
                               const nd4j_reduce3_options* options, int64_t* z_info) {
  return guarded({"infer_reduce3", op}, [&] {
    infer_reduce3(resolve(context), checked_op(op, Family::reduce3), {x_info, "x"}, {y_info, "y"},
                  reduced_axes(axes, axis_count, options))
        .write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_all_pairs(nd4j_context* context, int32_t op, const void* x,
                                const int64_t* x_info, const void* y, const int64_t* y_info,
                                void* z, const int64_t* z_info) {
  return guarded({"exec_all_pairs", op}, [&] {
    Context& entered =
        enter(context, reads(x, x_info, "x"), reads(y, y_info, "y"), writes(z, z_info, "z"));
    all_pairs(entered, checked_op(op, Family::reduce3), {x, x_info, "x"}, {y, y_info, "y"},
              {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_all_pairs(nd4j_context* context, int32_t op, const int64_t* x_info,
                                 const int64_t* y_info, int64_t* z_info) {
  return guarded({"infer_all_pairs", op}, [&] {
    infer_all_pairs(resolve(context), checked_op(op, Family::reduce3), {x_info, "x"}, {y_info, "y"})
        .write(z_info, "z_info");
  });
}
