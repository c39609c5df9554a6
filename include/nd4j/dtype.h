/* Element types, host scalars and promotion. */
#ifndef ND4J_DTYPE_H
#define ND4J_DTYPE_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* A bool is one byte. Any non-zero byte reads as true, and computed results are 0 or 1. */
enum {
  ND4J_BOOL = 1,
  ND4J_FLOAT16 = 3,
  ND4J_FLOAT32 = 5,
  ND4J_FLOAT64 = 6,
  ND4J_INT8 = 7,
  ND4J_INT16 = 8,
  ND4J_INT32 = 9,
  ND4J_INT64 = 10,
  ND4J_UINT8 = 11,
  ND4J_UINT16 = 12,
  ND4J_UINT32 = 13,
  ND4J_UINT64 = 14,
  ND4J_BFLOAT16 = 17
};

/* What a scalar's value holds. */
enum {
  ND4J_SCALAR_BOOL = 1,    /* value.i, zero or not */
  ND4J_SCALAR_INT = 2,     /* value.i */
  ND4J_SCALAR_UINT = 3,    /* value.u */
  ND4J_SCALAR_FLOAT = 4,   /* value.f */
  ND4J_SCALAR_HUGE_INT = 5 /* value.f, nearest to an integer that 64 bits cannot hold */
};

/* A host value, copied at the call. With `dtype` 0 it is weak, like a Python number in NumPy 2: it
 * takes the array's dtype unless it is of a higher kind (bool, integer, float). Otherwise it is
 * converted to `dtype` and promotes as an array of that dtype would. An integer that does not fit
 * the integer dtype it must take is refused with ND4J_ERROR_OVERFLOW. */
typedef struct nd4j_scalar {
  int32_t kind;
  int32_t dtype;
  union {
    int64_t i;
    uint64_t u;
    double f;
    double reserved[2]; /* room for a complex value */
  } value;
} nd4j_scalar;

/* NumPy's name for the dtype, such as "float32". The library owns the text. */
ND4J_API nd4j_status nd4j_dtype_name(int32_t dtype, const char** name);

/* The size of one element in bytes. */
ND4J_API nd4j_status nd4j_dtype_size(int32_t dtype, int64_t* bytes);

/* The dtype that arrays of `dtypes` and the `scalars` promote to under the context's rule. Weak
 * scalars alone give bool, int64 or float64. Refuses two empty lists. */
ND4J_API nd4j_status nd4j_result_type(nd4j_context* context, const int32_t* dtypes,
                                      int64_t dtype_count, const nd4j_scalar* scalars,
                                      int64_t scalar_count, int32_t* result);

ND4J_END_C

#endif
