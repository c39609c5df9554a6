/* Running sums and products along one axis. */
#ifndef ND4J_SCAN_H
#define ND4J_SCAN_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* What cumsum makes of [1, 2, 3] in each mode. */
enum {
  ND4J_SCAN_INCLUSIVE = 0,   /* [1, 3, 6] */
  ND4J_SCAN_EXCLUSIVE = 1,   /* [0, 1, 3] */
  ND4J_SCAN_WITH_INITIAL = 2 /* [0, 1, 3, 6]: the axis grows by one */
};

/* Passing NULL for the options is the same as zero in every field. */
typedef struct nd4j_scan_options {
  int32_t size;    /* sizeof(nd4j_scan_options) */
  int32_t mode;    /* one of ND4J_SCAN_* */
  int32_t reverse; /* non-zero: start at the axis's last element, so [1, 2, 3] gives [6, 5, 3] */
  int32_t flatten; /* non-zero: take x as the vector of its elements in C order; axis is then 0 */
  int32_t dtype;   /* non-zero: cast each element to this dtype, which the result then has too */
} nd4j_scan_options;

/* z = cumsum or cumprod of x along `axis`; a negative one counts from the end. Bools and integers
 * widen to 64 bits. z has exactly the inferred shape, takes the result under the same_kind rule,
 * and may be x itself. Floats narrower than float64 are carried in float64. Infinities and NaN
 * appear where taking the elements one by one would put them. */
ND4J_API nd4j_status nd4j_exec_scan(nd4j_context* context, int32_t op, const void* x,
                                    const int64_t* x_info, int32_t axis,
                                    const nd4j_scan_options* options, void* z,
                                    const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_scan(nd4j_context* context, int32_t op, const int64_t* x_info,
                                     int32_t axis, const nd4j_scan_options* options,
                                     int64_t* z_info);

ND4J_END_C

#endif
