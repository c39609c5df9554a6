/* Reading and writing the elements that indices or a mask choose. */
#ifndef ND4J_INDEXING_H
#define ND4J_INDEXING_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* Indices have any integer dtype. A negative index or axis counts from the end. An index out of
 * range is refused with ND4J_ERROR_INDEX before anything is written, so a call waits for the work
 * that makes its indices, and for their check. Any operands may overlap.
 *
 * Where elements are read, z has exactly the inferred shape, and takes x's dtype under the
 * same_kind rule. */

/* z[a..., i..., b...] = x[a..., indices[0][i...], indices[1][i...], ..., b...]: `count` index
 * arrays, which broadcast together, stand for as many neighbouring axes of x from `axis` on. With
 * one, this is NumPy's take. The two lists are in the host's memory and are not kept. */
ND4J_API nd4j_status nd4j_exec_gather(nd4j_context* context, const void* x, const int64_t* x_info,
                                      const void* const* indices, const int64_t* const* index_infos,
                                      int32_t count, int32_t axis, void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_gather(nd4j_context* context, const int64_t* x_info,
                                       const int64_t* const* index_infos, int32_t count,
                                       int32_t axis, int64_t* z_info);

/* A gather along `axis` by `count` indices that are in the host's memory and are not kept. They are
 * checked there, so the call waits for no device. */
ND4J_API nd4j_status nd4j_exec_pull_rows(nd4j_context* context, const void* x,
                                         const int64_t* x_info, const int64_t* rows, int64_t count,
                                         int32_t axis, void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_pull_rows(nd4j_context* context, const int64_t* x_info,
                                          int64_t count, int32_t axis, int64_t* z_info);

/* z[a..., i, b...] = x[a..., indices[a..., i, b...], b...]. The two have one rank, and broadcast
 * together along every axis but `axis`. */
ND4J_API nd4j_status nd4j_exec_take_along_axis(nd4j_context* context, const void* x,
                                               const int64_t* x_info, const void* indices,
                                               const int64_t* indices_info, int32_t axis, void* z,
                                               const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_take_along_axis(nd4j_context* context, const int64_t* x_info,
                                                const int64_t* indices_info, int32_t axis,
                                                int64_t* z_info);

/* Updates the elements of z that nd4j_exec_gather would read, with scatter_assign, scatter_add,
 * scatter_min or scatter_max. `updates` broadcasts to that call's result, and is first cast to z's
 * dtype: from any dtype for scatter_assign, and otherwise under the same_kind rule. An element that
 * is chosen again takes its updates one by one in C order, so the last assignment wins. */
ND4J_API nd4j_status nd4j_exec_scatter(nd4j_context* context, int32_t op, const void* updates,
                                       const int64_t* updates_info, const void* const* indices,
                                       const int64_t* const* index_infos, int32_t count,
                                       int32_t axis, void* z, const int64_t* z_info);

/* The same for the elements that nd4j_exec_take_along_axis would read. */
ND4J_API nd4j_status nd4j_exec_scatter_along_axis(nd4j_context* context, int32_t op,
                                                  const void* updates, const int64_t* updates_info,
                                                  const void* indices, const int64_t* indices_info,
                                                  int32_t axis, void* z, const int64_t* z_info);

/* A mask has any dtype, and chooses the places where it is not zero, in C order. This counts them,
 * and waits for the answer. The calls below count again, and refuse an operand that has room for
 * another number. */
ND4J_API nd4j_status nd4j_mask_count(nd4j_context* context, const void* mask,
                                     const int64_t* mask_info, int64_t* count);

/* z = x[:, ..., :, mask] with `axis` colons. The mask has the shape of x's axes from `axis` on, as
 * many as its rank, and z has one axis of `count` places instead of those. A mask of rank 0 adds
 * that axis, and `axis` may then be x's rank. */
ND4J_API nd4j_status nd4j_exec_mask_select(nd4j_context* context, const void* x,
                                           const int64_t* x_info, const void* mask,
                                           const int64_t* mask_info, int32_t axis, void* z,
                                           const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_mask_select(nd4j_context* context, const int64_t* x_info,
                                            const int64_t* mask_info, int64_t count, int32_t axis,
                                            int64_t* z_info);

/* z[:, ..., :, mask] = updates, which broadcasts to what nd4j_exec_mask_select would give, and is
 * cast from any dtype. No other element of z is written. */
ND4J_API nd4j_status nd4j_exec_mask_assign(nd4j_context* context, const void* updates,
                                           const int64_t* updates_info, const void* mask,
                                           const int64_t* mask_info, int32_t axis, void* z,
                                           const int64_t* z_info);

/* z[axis, k] is the index along `axis` of the mask's k-th chosen place. z has the shape (the mask's
 * rank, count), and is int64. */
ND4J_API nd4j_status nd4j_exec_nonzero(nd4j_context* context, const void* mask,
                                       const int64_t* mask_info, void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_nonzero(nd4j_context* context, const int64_t* mask_info,
                                        int64_t count, int64_t* z_info);

ND4J_END_C

#endif
