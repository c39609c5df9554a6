/* Softmax, log-softmax and logsumexp over any set of axes. */
#ifndef ND4J_SOFTMAX_H
#define ND4J_SOFTMAX_H

#include <nd4j/context.h>
#include <nd4j/reduce.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* Passing NULL for the options is the same as zero in every field. */
typedef struct nd4j_softmax_options {
  int32_t size;      /* sizeof(nd4j_softmax_options) */
  int32_t keep_dims; /* non-zero: logsumexp keeps the axes, with extent 1; the others ignore it */
} nd4j_softmax_options;

/* With sums over `axes` of x, which are listed as in reduce.h:
 *
 *   softmax      z = exp(x) / sum(exp(x))    with the shape of x
 *   log_softmax  z = x - log(sum(exp(x)))    with the shape of x
 *   logsumexp    z = log(sum(exp(x)))        without those axes
 *
 * No exponential overflows, and an element of -inf has no weight. Among the elements of one sum, a
 * NaN makes every result NaN. Otherwise, if the greatest is infinite, logsumexp gives it, softmax
 * gives NaN, and log_softmax gives NaN for the greatest and -inf for the rest. The logsumexp of no
 * elements is -inf.
 *
 * Bools and integers promote as for exp. z has exactly the inferred shape, takes the result under
 * the same_kind rule, and may be x itself. */
ND4J_API nd4j_status nd4j_exec_softmax(nd4j_context* context, int32_t op, const void* x,
                                       const int64_t* x_info, const int32_t* axes,
                                       int32_t axis_count, const nd4j_softmax_options* options,
                                       void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_softmax(nd4j_context* context, int32_t op, const int64_t* x_info,
                                        const int32_t* axes, int32_t axis_count,
                                        const nd4j_softmax_options* options, int64_t* z_info);

ND4J_END_C

#endif
