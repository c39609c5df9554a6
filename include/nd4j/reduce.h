/* Reductions over any set of axes. */
#ifndef ND4J_REDUCE_H
#define ND4J_REDUCE_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* `axes` lists `axis_count` different axes in any order; a negative one counts from the end.
 * A count of 0 reduces no axis, and ND4J_ALL_AXES reduces them all; `axes` may then be NULL. */
enum { ND4J_ALL_AXES = -1 };

/* Passing NULL for the options is the same as zero in every field. */
typedef struct nd4j_reduce_options {
  int32_t size;      /* sizeof(nd4j_reduce_options) */
  int32_t keep_dims; /* non-zero: the output keeps the reduced axes, with extent 1 */
  int32_t dtype;     /* non-zero: cast each element to this dtype, which the result then has too;
                        for sum, prod, mean, var and std only */
  int32_t reserved;  /* 0 */
  double correction; /* var and std divide by the number of elements less this: 1 for a sample */
} nd4j_reduce_options;

/* z = op over `axes` of x: sum, prod, mean, min, max, any, all, norm1, norm2, normmax,
 * count_nonzero, var or std. z has exactly the inferred shape, and takes the result under the
 * same_kind rule. min and max give NaN where they meet one, and refuse to reduce an axis of extent
 * 0. var and std give NaN where the correction is not below the number of elements. */
ND4J_API nd4j_status nd4j_exec_reduce(nd4j_context* context, int32_t op, const void* x,
                                      const int64_t* x_info, const int32_t* axes,
                                      int32_t axis_count, const nd4j_reduce_options* options,
                                      void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_reduce(nd4j_context* context, int32_t op, const int64_t* x_info,
                                       const int32_t* axes, int32_t axis_count,
                                       const nd4j_reduce_options* options, int64_t* z_info);

/* z = the int64 position of the extreme over `axes` of x: argmin, argmax, or argamax for the
 * largest magnitude. Positions count in C order over the reduced axes, whatever the layout of x and
 * the order of `axes`. The first NaN wins, and otherwise the first of equal values. Refuses to
 * reduce an axis of extent 0. */
ND4J_API nd4j_status nd4j_exec_index_reduce(nd4j_context* context, int32_t op, const void* x,
                                            const int64_t* x_info, const int32_t* axes,
                                            int32_t axis_count, const nd4j_reduce_options* options,
                                            void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_index_reduce(nd4j_context* context, int32_t op,
                                             const int64_t* x_info, const int32_t* axes,
                                             int32_t axis_count, const nd4j_reduce_options* options,
                                             int64_t* z_info);

ND4J_END_C

#endif
