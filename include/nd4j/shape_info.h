/* shapeInfo: an array's rank, shape, strides and dtype in 2*rank + 4 values of int64. */
#ifndef ND4J_SHAPE_INFO_H
#define ND4J_SHAPE_INFO_H

#include <nd4j/status.h>

ND4J_BEGIN_C

/* The layout is [rank, shape..., strides..., extra, ews, order].
 *
 *   strides  count elements, and may be negative, or zero on an input
 *   extra    the dtype's flags, plus 8 when a zero in the shape makes the array empty
 *   ews      the step from one element to the next in `order`, or 0 where there is no single step
 *   order    99 ('c') or 102 ('f')
 *
 * `ews`, `order` and the empty flag are hints: the library writes them and never reads them.
 * A function that writes a shapeInfo needs room for 2*rank + 4 values of the result's rank;
 * ND4J_MAX_SHAPE_INFO_LENGTH is always enough. It may write over one of its inputs. */
enum { ND4J_MAX_RANK = 32, ND4J_MAX_SHAPE_INFO_LENGTH = 2 * ND4J_MAX_RANK + 4 };

/* ND4J_ORDER_KEEP, where a function takes it, lays the axes out as the input has them. */
enum { ND4J_ORDER_C = 99, ND4J_ORDER_F = 102, ND4J_ORDER_KEEP = 107 };

/* Describes a contiguous array in C or F order. */
ND4J_API nd4j_status nd4j_shape_info_contiguous(int32_t dtype, int32_t rank, const int64_t* shape,
                                                int32_t order, int64_t* info);

/* Describes an array with the given strides, in elements. */
ND4J_API nd4j_status nd4j_shape_info_strided(int32_t dtype, int32_t rank, const int64_t* shape,
                                             const int64_t* strides, int64_t* info);

/* Describes a new contiguous array of x's shape. `dtype` 0 keeps x's; `order` may be KEEP. */
ND4J_API nd4j_status nd4j_shape_info_like(const int64_t* x_info, int32_t dtype, int32_t order,
                                          int64_t* info);

/* Gives x another shape, reading and placing its elements in `order`, C or F. One extent may be -1
 * and is then worked out. `*is_view` becomes 1 when `info` describes x's own buffer. It becomes 0
 * when no strides can: `info` then describes a contiguous copy of x in that order. */
ND4J_API nd4j_status nd4j_shape_info_reshape(const int64_t* x_info, int32_t rank,
                                             const int64_t* shape, int32_t order, int64_t* info,
                                             int32_t* is_view);

/* Describes x's own buffer broadcast to `shape`, with zero strides along the stretched axes. */
ND4J_API nd4j_status nd4j_shape_info_broadcast(const int64_t* x_info, int32_t rank,
                                               const int64_t* shape, int64_t* info);

/* Refuses a rank outside 0 to 32, a negative extent or unknown dtype flags, and with
 * ND4J_ERROR_OVERFLOW an array whose size or reach in bytes passes 63 bits. Every function checks
 * the shapeInfo it is given in this way. */
ND4J_API nd4j_status nd4j_shape_info_validate(const int64_t* info);

ND4J_API nd4j_status nd4j_shape_info_dtype(const int64_t* info, int32_t* dtype);

/* The number of elements. */
ND4J_API nd4j_status nd4j_shape_info_length(const int64_t* info, int64_t* length);

/* The bytes that the array reaches, as offsets [begin, end) from its buffer. Both are 0 for an
 * empty array. A host checks a view against its allocation with this. */
ND4J_API nd4j_status nd4j_shape_info_span(const int64_t* info, int64_t* begin, int64_t* end);

ND4J_END_C

#endif
