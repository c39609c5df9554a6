/* Statuses and their messages. No function prints, aborts or throws. */
#ifndef ND4J_STATUS_H
#define ND4J_STATUS_H

#include <stdint.h>

#define ND4J_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define ND4J_BEGIN_C extern "C" {
#define ND4J_END_C }
#else
#define ND4J_BEGIN_C
#define ND4J_END_C
#endif

ND4J_BEGIN_C

typedef int32_t nd4j_status;

enum {
  ND4J_OK = 0,
  ND4J_ERROR_VALUE = 1,    /* a null pointer, an unknown op, a bad shape or another bad argument */
  ND4J_ERROR_TYPE = 2,     /* a dtype that is unknown, or that the op or its output cannot take */
  ND4J_ERROR_INDEX = 3,    /* an index out of range */
  ND4J_ERROR_AXIS = 4,     /* an axis out of range */
  ND4J_ERROR_OVERFLOW = 5, /* a scalar that its dtype cannot hold, or a length past 64 bits */
  ND4J_ERROR_MEMORY = 6,   /* an allocation failed, even after the cache was emptied */
  ND4J_ERROR_RUNTIME = 7   /* the backend or the system failed */
};

/* The message of this thread's last failure, or "" if it has had none. The library owns the text,
 * which stays valid until this thread's next failure. */
ND4J_API const char* nd4j_last_error(void);

ND4J_END_C

#endif
