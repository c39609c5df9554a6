#include <nd4j/training.h>

#include "guarded.hpp"
#include "memory/access.hpp"
#include "sized_struct.hpp"
#include "training/shuffle.hpp"
#include "training/summation.hpp"
#include "training/threshold.hpp"

using namespace nd4j;

namespace {

constexpr size_t kFirstAverageOptionsSize = 8;

Context& enter_list(nd4j_context* context, const ArrayList& arrays, bool written) {
  for (int64_t i = 0; tracking() && i < arrays.size(); ++i) {
    enter(context, Access{arrays.buffer(i), arrays.info(i), "an input", written});
  }
  return resolve(context);
}

}  // namespace

nd4j_status nd4j_exec_accumulate(nd4j_context* context, const void* const* xs,
                                 const int64_t* const* x_infos, int64_t count, void* z,
                                 const int64_t* z_info) {
  return guarded("accumulate", [&] {
    const ArrayList inputs(xs, x_infos, count);
    enter_list(context, inputs, false);
    Context& entered = enter(context, writes(z, z_info, "z"));
    sum_arrays(entered, Summing::total, inputs, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_accumulate(nd4j_context* context, const int64_t* const* x_infos,
                                  int64_t count, int64_t* z_info) {
  return guarded("accumulate", [&] {
    infer_sum(resolve(context), Summing::total, {x_infos, count}).write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_average(nd4j_context* context, void* const* xs, const int64_t* const* x_infos,
                              int64_t count, const nd4j_average_options* options, void* z,
                              const int64_t* z_info) {
  return guarded("average", [&] {
    const bool propagate = read_sized(options, kFirstAverageOptionsSize, "options").propagate != 0;
    const ArrayList inputs(xs, x_infos, count);
    enter_list(context, inputs, propagate);
    Context& entered = enter(context, writes(z, z_info, "z"));
    const bool no_output = propagate && z == nullptr && z_info == nullptr;
    sum_arrays(entered, propagate ? Summing::propagated_average : Summing::average, inputs,
               no_output ? inputs.operand(0) : Operand(z, z_info, "z"));
  });
}

nd4j_status nd4j_infer_average(nd4j_context* context, const int64_t* const* x_infos, int64_t count,
                               int64_t* z_info) {
  return guarded("average", [&] {
    infer_sum(resolve(context), Summing::average, {x_infos, count}).write(z_info, "z_info");
  });
}

nd4j_status nd4j_threshold_count(nd4j_context* context, const void* x, const int64_t* x_info,
                                 const nd4j_scalar* threshold, int64_t* count) {
  return guarded("threshold_encode", [&] {
    int64_t& result = required(count, "count");
    Context& entered = enter(context, reads(x, x_info, "x"));
    result = threshold::count(entered, {x, x_info, "x"}, {threshold, "threshold"});
  });
}

nd4j_status nd4j_exec_threshold_encode(nd4j_context* context, void* x, const int64_t* x_info,
                                       const nd4j_scalar* threshold, void* z,
                                       const int64_t* z_info) {
  return guarded("threshold_encode", [&] {
    Context& entered = enter(context, writes(x, x_info, "x"), writes(z, z_info, "z"));
    threshold::encode(entered, {x, x_info, "x"}, {threshold, "threshold"}, {z, z_info, "z"});
  });
}

nd4j_status nd4j_exec_threshold_decode(nd4j_context* context, const void* encoded,
                                       const int64_t* encoded_info, void* z,
                                       const int64_t* z_info) {
  return guarded("threshold_decode", [&] {
    Context& entered =
        enter(context, reads(encoded, encoded_info, "encoded"), writes(z, z_info, "z"));
    threshold::decode(entered, {encoded, encoded_info, "encoded"}, {z, z_info, "z"});
  });
}

nd4j_status nd4j_exec_permutation(nd4j_context* context, nd4j_generator* generator, void* z,
                                  const int64_t* z_info) {
  return guarded("permutation", [&] {
    Context& entered = enter(context, writes(z, z_info, "z"));
    draw_permutation(entered, resolve(entered, generator), {z, z_info, "z"});
  });
}

nd4j_status nd4j_exec_shuffle(nd4j_context* context, nd4j_generator* generator, void* const* xs,
                              const int64_t* const* x_infos, const int32_t* axes, int64_t count) {
  return guarded("shuffle", [&] {
    const ArrayList arrays(xs, x_infos, count);
    Context& entered = enter_list(context, arrays, true);
    shuffle(entered, resolve(entered, generator), arrays, required_list(axes, count, "axes"));
  });
}
