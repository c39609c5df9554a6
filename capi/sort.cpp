#include "sort/sort.hpp"

#include <nd4j/sort.h>

#include "guarded.hpp"
#include "memory/access.hpp"
#include "sized_struct.hpp"

using namespace nd4j;

namespace {

constexpr size_t kFirstSize = 8;

Sort checked_sort(const int64_t* x_info, int32_t axis, const nd4j_sort_options* options) {
  return {{x_info, "x"}, axis, read_sized(options, kFirstSize, "options").descending != 0};
}

Sort checked_top_k(const int64_t* x_info, int64_t k, int32_t axis,
                   const nd4j_top_k_options* options) {
  return {{x_info, "x"}, axis, read_sized(options, kFirstSize, "options").smallest == 0, k};
}

Search checked_search(const int64_t* sorted_info, const int64_t* x_info,
                      const nd4j_searchsorted_options* options) {
  return {{sorted_info, "sorted"}, {x_info, "x"}, read_sized(options, kFirstSize, "options").side};
}

}  // namespace

nd4j_status nd4j_exec_sort(nd4j_context* context, const void* x, const int64_t* x_info,
                           int32_t axis, const nd4j_sort_options* options, void* z,
                           const int64_t* z_info) {
  return guarded("sort", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(z, z_info, "z"));
    const Operand values(z, z_info, "z");
    checked_sort(x_info, axis, options).run(entered, x, &values, nullptr);
  });
}

nd4j_status nd4j_infer_sort(nd4j_context* /*context*/, const int64_t* x_info, int32_t axis,
                            const nd4j_sort_options* options, int64_t* z_info) {
  return guarded(
      "sort", [&] { checked_sort(x_info, axis, options).infer_values().write(z_info, "z_info"); });
}

nd4j_status nd4j_exec_argsort(nd4j_context* context, const void* x, const int64_t* x_info,
                              int32_t axis, const nd4j_sort_options* options, void* z,
                              const int64_t* z_info) {
  return guarded("argsort", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(z, z_info, "z"));
    const Operand indices(z, z_info, "z");
    checked_sort(x_info, axis, options).run(entered, x, nullptr, &indices);
  });
}

nd4j_status nd4j_infer_argsort(nd4j_context* /*context*/, const int64_t* x_info, int32_t axis,
                               const nd4j_sort_options* options, int64_t* z_info) {
  return guarded("argsort", [&] {
    checked_sort(x_info, axis, options).infer_indices().write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_top_k(nd4j_context* context, const void* x, const int64_t* x_info, int64_t k,
                            int32_t axis, const nd4j_top_k_options* options, void* values,
                            const int64_t* values_info, void* indices,
                            const int64_t* indices_info) {
  return guarded("top_k", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(values, values_info, "values"),
                             writes(indices, indices_info, "indices"));
    const Operand best(values, values_info, "values");
    const Operand places(indices, indices_info, "indices");
    checked_top_k(x_info, k, axis, options).run(entered, x, &best, &places);
  });
}

nd4j_status nd4j_infer_top_k(nd4j_context* /*context*/, const int64_t* x_info, int64_t k,
                             int32_t axis, const nd4j_top_k_options* options, int64_t* values_info,
                             int64_t* indices_info) {
  return guarded("top_k", [&] {
    const Sort sort = checked_top_k(x_info, k, axis, options);
    // The indices are the wider, so whatever refuses the values has refused them first.
    required(values_info, "values_info");
    sort.infer_indices().write(indices_info, "indices_info");
    sort.infer_values().write(values_info, "values_info");
  });
}

nd4j_status nd4j_exec_searchsorted(nd4j_context* context, const void* sorted,
                                   const int64_t* sorted_info, const void* x, const int64_t* x_info,
                                   const nd4j_searchsorted_options* options, void* z,
                                   const int64_t* z_info) {
  return guarded("searchsorted", [&] {
    Context& entered = enter(context, reads(sorted, sorted_info, "sorted"), reads(x, x_info, "x"),
                             writes(z, z_info, "z"));
    checked_search(sorted_info, x_info, options).run(entered, sorted, x, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_searchsorted(nd4j_context* /*context*/, const int64_t* sorted_info,
                                    const int64_t* x_info, const nd4j_searchsorted_options* options,
                                    int64_t* z_info) {
  return guarded("searchsorted", [&] {
    checked_search(sorted_info, x_info, options).infer().write(z_info, "z_info");
  });
}
