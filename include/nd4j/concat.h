/* Joining any number of arrays into one. */
#ifndef ND4J_CONCAT_H
#define ND4J_CONCAT_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* `xs` and `x_infos` each list `count` pointers, at least one. The lists are in the host's memory
 * and are not kept. Inputs may have any layouts, may be empty, and may overlap z. Inputs that share
 * one shapeInfo pointer are checked once.
 *
 * The result's dtype is the promotion of all the inputs', in whatever order they come. z has
 * exactly the inferred shape, and takes the result under the same_kind rule. A refusal that is due
 * to one input gives its index. A negative axis counts from the end of the result's. */

/* Joins inputs of one rank along `axis`, the only one in which their shapes may differ. */
ND4J_API nd4j_status nd4j_exec_concat(nd4j_context* context, const void* const* xs,
                                      const int64_t* const* x_infos, int64_t count, int32_t axis,
                                      void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_concat(nd4j_context* context, const int64_t* const* x_infos,
                                       int64_t count, int32_t axis, int64_t* z_info);

/* Joins inputs of one shape along a new axis, which is the result's axis `axis`. */
ND4J_API nd4j_status nd4j_exec_stack(nd4j_context* context, const void* const* xs,
                                     const int64_t* const* x_infos, int64_t count, int32_t axis,
                                     void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_stack(nd4j_context* context, const int64_t* const* x_infos,
                                      int64_t count, int32_t axis, int64_t* z_info);

/* Joins inputs of any shapes into one vector. Each is read in `order`, ND4J_ORDER_C or
 * ND4J_ORDER_F, however it lies in memory. */
ND4J_API nd4j_status nd4j_exec_to_flattened(nd4j_context* context, const void* const* xs,
                                            const int64_t* const* x_infos, int64_t count,
                                            int32_t order, void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_to_flattened(nd4j_context* context, const int64_t* const* x_infos,
                                             int64_t count, int32_t order, int64_t* z_info);

ND4J_END_C

#endif
