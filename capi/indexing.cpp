#include <nd4j/indexing.h>

#include <vector>

#include "guarded.hpp"
#include "indexing/gather.hpp"
#include "indexing/mask.hpp"
#include "indexing/scatter.hpp"
#include "memory/access.hpp"

using namespace nd4j;

namespace {

std::vector<Layout> index_layouts(const int64_t* const* infos, int32_t count) {
  if (count < 1 || count > kMaxRank) {
    refuse(ND4J_ERROR_VALUE, "the count of index arrays is ", count, ", outside 1 to ", kMaxRank);
  }
  std::vector<Layout> layouts;
  for (const int64_t* info : required_list(infos, count, "index_infos")) {
    layouts.emplace_back(info, "indices");
  }
  return layouts;
}

// A caller's lists of index arrays, each declared as read.
struct IndexArrays {
  IndexArrays(Context& context, const void* const* indices, const int64_t* const* infos,
              int32_t count)
      : layouts(index_layouts(infos, count)) {
    required(indices, "indices");
    for (int32_t i = 0; i < count; ++i) {
      enter(&context, reads(indices[i], infos[i], "indices"));
      operands.emplace_back(indices[i], layouts[i], "indices");
    }
  }

  std::vector<Layout> layouts;
  std::vector<Operand> operands;
};

}  // namespace

nd4j_status nd4j_exec_gather(nd4j_context* context, const void* x, const int64_t* x_info,
                             const void* const* indices, const int64_t* const* index_infos,
                             int32_t count, int32_t axis, void* z, const int64_t* z_info) {
  return guarded("gather", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(z, z_info, "z"));
    const IndexArrays arrays(entered, indices, index_infos, count);
    const Operand source(x, x_info, "x");
    gather(entered, Selection::by_arrays(source.layout, arrays.layouts, axis), source,
           arrays.operands, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_gather(nd4j_context* /*context*/, const int64_t* x_info,
                              const int64_t* const* index_infos, int32_t count, int32_t axis,
                              int64_t* z_info) {
  return guarded("gather", [&] {
    Selection::by_arrays({x_info, "x"}, index_layouts(index_infos, count), axis)
        .infer()
        .write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_pull_rows(nd4j_context* context, const void* x, const int64_t* x_info,
                                const int64_t* rows, int64_t count, int32_t axis, void* z,
                                const int64_t* z_info) {
  return guarded("pull_rows", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), writes(z, z_info, "z"));
    pull_rows(entered, {x, x_info, "x"}, required_list(rows, count, "rows"), axis,
              {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_pull_rows(nd4j_context* /*context*/, const int64_t* x_info, int64_t count,
                                 int32_t axis, int64_t* z_info) {
  return guarded("pull_rows", [&] {
    rows_of({x_info, "x"}, count, axis).infer().write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_take_along_axis(nd4j_context* context, const void* x, const int64_t* x_info,
                                      const void* indices, const int64_t* indices_info,
                                      int32_t axis, void* z, const int64_t* z_info) {
  return guarded("take_along_axis", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"),
                             reads(indices, indices_info, "indices"), writes(z, z_info, "z"));
    const Operand source(x, x_info, "x");
    const Operand chooser(indices, indices_info, "indices");
    gather(entered, Selection::along_axis(source.layout, chooser.layout, axis), source,
           {&chooser, 1}, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_take_along_axis(nd4j_context* /*context*/, const int64_t* x_info,
                                       const int64_t* indices_info, int32_t axis, int64_t* z_info) {
  return guarded("take_along_axis", [&] {
    Selection::along_axis({x_info, "x"}, {indices_info, "indices"}, axis)
        .infer()
        .write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_scatter(nd4j_context* context, int32_t op, const void* updates,
                              const int64_t* updates_info, const void* const* indices,
                              const int64_t* const* index_infos, int32_t count, int32_t axis,
                              void* z, const int64_t* z_info) {
  return guarded({"exec_scatter", op}, [&] {
    const Op& checked = checked_op(op, Family::scatter);
    Context& entered =
        enter(context, reads(updates, updates_info, "updates"), writes(z, z_info, "z"));
    const IndexArrays arrays(entered, indices, index_infos, count);
    const Operand target(z, z_info, "z");
    scatter(entered, checked, Selection::by_arrays(target.layout, arrays.layouts, axis),
            {updates, updates_info, "updates"}, arrays.operands, target);
  });
}

nd4j_status nd4j_exec_scatter_along_axis(nd4j_context* context, int32_t op, const void* updates,
                                         const int64_t* updates_info, const void* indices,
                                         const int64_t* indices_info, int32_t axis, void* z,
                                         const int64_t* z_info) {
  return guarded({"exec_scatter_along_axis", op}, [&] {
    const Op& checked = checked_op(op, Family::scatter);
    Context& entered = enter(context, reads(updates, updates_info, "updates"),
                             reads(indices, indices_info, "indices"), writes(z, z_info, "z"));
    const Operand chooser(indices, indices_info, "indices");
    const Operand target(z, z_info, "z");
    scatter(entered, checked, Selection::along_axis(target.layout, chooser.layout, axis),
            {updates, updates_info, "updates"}, {&chooser, 1}, target);
  });
}

nd4j_status nd4j_mask_count(nd4j_context* context, const void* mask, const int64_t* mask_info,
                            int64_t* count) {
  return guarded("mask_count", [&] {
    int64_t& answer = required(count, "count");
    Context& entered = enter(context, reads(mask, mask_info, "mask"));
    answer = mask_count(entered, {mask, mask_info, "mask"});
  });
}

nd4j_status nd4j_exec_mask_select(nd4j_context* context, const void* x, const int64_t* x_info,
                                  const void* mask, const int64_t* mask_info, int32_t axis, void* z,
                                  const int64_t* z_info) {
  return guarded("mask_select", [&] {
    Context& entered = enter(context, reads(x, x_info, "x"), reads(mask, mask_info, "mask"),
                             writes(z, z_info, "z"));
    mask_select(entered, {x, x_info, "x"}, {mask, mask_info, "mask"}, axis, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_mask_select(nd4j_context* /*context*/, const int64_t* x_info,
                                   const int64_t* mask_info, int64_t count, int32_t axis,
                                   int64_t* z_info) {
  return guarded("mask_select", [&] {
    infer_mask_select({x_info, "x"}, {mask_info, "mask"}, count, axis).write(z_info, "z_info");
  });
}

nd4j_status nd4j_exec_mask_assign(nd4j_context* context, const void* updates,
                                  const int64_t* updates_info, const void* mask,
                                  const int64_t* mask_info, int32_t axis, void* z,
                                  const int64_t* z_info) {
  return guarded("mask_assign", [&] {
    Context& entered = enter(context, reads(updates, updates_info, "updates"),
                             reads(mask, mask_info, "mask"), writes(z, z_info, "z"));
    mask_assign(entered, {updates, updates_info, "updates"}, {mask, mask_info, "mask"}, axis,
                {z, z_info, "z"});
  });
}

nd4j_status nd4j_exec_nonzero(nd4j_context* context, const void* mask, const int64_t* mask_info,
                              void* z, const int64_t* z_info) {
  return guarded("nonzero", [&] {
    Context& entered = enter(context, reads(mask, mask_info, "mask"), writes(z, z_info, "z"));
    nonzero(entered, {mask, mask_info, "mask"}, {z, z_info, "z"});
  });
}

nd4j_status nd4j_infer_nonzero(nd4j_context* /*context*/, const int64_t* mask_info, int64_t count,
                               int64_t* z_info) {
  return guarded("nonzero", [&] {
    infer_nonzero({mask_info, "mask"}, count).write(z_info, "z_info");
  });
}
