/* Dot products and distances: along axes of two arrays, or between all rows of two matrices.
 *
 *   dot                 sum(x*y)
 *   euclidean_distance  sqrt(sum((x-y)^2))
 *   manhattan_distance  sum(|x-y|)
 *   cosine_similarity   sum(x*y) / sqrt(sum(x^2) * sum(y^2)); NaN if x or y is all zeros
 *   cosine_distance     1 - cosine_similarity
 *   hamming_distance    the fraction of places where x != y
 *   jaccard_distance    1 - sum(min(x,y)) / sum(max(x,y)); 0 if x equals y
 *
 * The result has the dtype that x and y promote to. For bools and integers, dot keeps it and wraps
 * as multiply and add do, and the others give float64. Equal finite rows are at a distance of
 * exactly 0, where they have one. z has exactly the inferred shape, takes the result under the
 * same_kind rule, and may overlap x and y. */
#ifndef ND4J_REDUCE3_H
#define ND4J_REDUCE3_H

#include <nd4j/context.h>
#include <nd4j/reduce.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* Passing NULL for the options is the same as zero in every field. */
typedef struct nd4j_reduce3_options {
  int32_t size;      /* sizeof(nd4j_reduce3_options) */
  int32_t keep_dims; /* non-zero: the output keeps the reduced axes, with extent 1 */
} nd4j_reduce3_options;

/* z = op over `axes` of the shape that x and y broadcast to. `axes` and `axis_count` are as for
 * nd4j_exec_reduce. Over no elements, the cosines and hamming_distance give NaN and the rest 0. */
ND4J_API nd4j_status nd4j_exec_reduce3(nd4j_context* context, int32_t op, const void* x,
                                       const int64_t* x_info, const void* y, const int64_t* y_info,
                                       const int32_t* axes, int32_t axis_count,
                                       const nd4j_reduce3_options* options, void* z,
                                       const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_reduce3(nd4j_context* context, int32_t op, const int64_t* x_info,
                                        const int64_t* y_info, const int32_t* axes,
                                        int32_t axis_count, const nd4j_reduce3_options* options,
                                        int64_t* z_info);

/* z[i,j] = op of row i of x and row j of y, for the shapes (m,k), (n,k) and (m,n). Refuses other
 * ranks, and rows of different lengths. */
ND4J_API nd4j_status nd4j_exec_all_pairs(nd4j_context* context, int32_t op, const void* x,
                                         const int64_t* x_info, const void* y,
                                         const int64_t* y_info, void* z, const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_all_pairs(nd4j_context* context, int32_t op, const int64_t* x_info,
                                          const int64_t* y_info, int64_t* z_info);

ND4J_END_C

#endif
