/* The op table. An op's number is unique over all families, and is never reused. */
#ifndef ND4J_OP_TABLE_H
#define ND4J_OP_TABLE_H

#include <nd4j/status.h>

ND4J_BEGIN_C

enum {
  ND4J_FAMILY_PAIRWISE = 1,     /* nd4j_exec_pairwise and nd4j_exec_scalar */
  ND4J_FAMILY_TRANSFORM = 2,    /* nd4j_exec_transform */
  ND4J_FAMILY_REDUCE = 3,       /* nd4j_exec_reduce */
  ND4J_FAMILY_INDEX_REDUCE = 4, /* nd4j_exec_index_reduce */
  ND4J_FAMILY_SCAN = 5,         /* nd4j_exec_scan */
  ND4J_FAMILY_RANDOM = 6,       /* nd4j_exec_random */
  ND4J_FAMILY_REDUCE3 = 7,      /* nd4j_exec_reduce3 and nd4j_exec_all_pairs */
  ND4J_FAMILY_SOFTMAX = 8,      /* nd4j_exec_softmax */
  ND4J_FAMILY_SCATTER = 9       /* nd4j_exec_scatter and nd4j_exec_scatter_along_axis */
};

typedef struct nd4j_op_info {
  int32_t size; /* set by the caller to sizeof(nd4j_op_info) */
  int32_t op;
  int32_t family;
  int32_t parameter_count; /* how many parameters the op takes besides its operands */
  uint64_t dtypes;         /* bit d is set when the op takes inputs of dtype number d */
  const char* name;        /* owned by the library */
} nd4j_op_info;

/* The number of the op with this name: "add", "exp", "argmax", ... */
ND4J_API nd4j_status nd4j_find_op(const char* name, int32_t* op);

ND4J_API int32_t nd4j_op_count(void);

/* Describes row `index` of the table, from 0 to nd4j_op_count() - 1. */
ND4J_API nd4j_status nd4j_op_at(int32_t index, nd4j_op_info* info);

ND4J_END_C

#endif
