#include <string.h>

#include "harness/calls.h"

static nd4j_op_info row_at(int32_t index) {
  nd4j_op_info row = {.size = sizeof row};
  OK(nd4j_op_at(index, &row));
  return row;
}

static void each_row_is_found_by_its_name_and_has_its_own_number(void) {
  CHECK(nd4j_op_count() > 0);
  for (int32_t i = 0; i < nd4j_op_count(); ++i) {
    const nd4j_op_info row = row_at(i);
    CHECK(op_named(row.name) == row.op);
    for (int32_t earlier = 0; earlier < i; ++earlier) CHECK(row_at(earlier).op != row.op);
  }
}

static void only_an_exact_name_is_found(void) {
  const char* names[] = {"", "ad", "add ", "ADD", "no_such_op"};
  int32_t op = -7;
  for (size_t i = 0; i < COUNT(names); ++i) {
    REFUSED(ND4J_ERROR_VALUE, nd4j_find_op(names[i], &op));
    CHECK(op == -7 && strstr(nd4j_last_error(), names[i]));
  }
  REFUSED(ND4J_ERROR_VALUE, nd4j_find_op(NULL, &op));
  REFUSED(ND4J_ERROR_VALUE, nd4j_find_op("add", NULL));
}

static void a_row_outside_the_table_is_refused(void) {
  nd4j_op_info row = {.size = sizeof row};
  REFUSED(ND4J_ERROR_INDEX, nd4j_op_at(-1, &row));
  REFUSED(ND4J_ERROR_INDEX, nd4j_op_at(nd4j_op_count(), &row));
  REFUSED(ND4J_ERROR_VALUE, nd4j_op_at(0, NULL));
  CHECK(row.name == NULL);
}

static void a_struct_whose_size_is_unset_is_refused(void) {
  nd4j_op_info row = {.size = 0};
  REFUSED(ND4J_ERROR_VALUE, nd4j_op_at(0, &row));
  CHECK(row.name == NULL);
}

const test_case test_cases[] = {
    CASE(each_row_is_found_by_its_name_and_has_its_own_number),
    CASE(only_an_exact_name_is_found),
    CASE(a_row_outside_the_table_is_refused),
    CASE(a_struct_whose_size_is_unset_is_refused),
};
const size_t test_case_count = COUNT(test_cases);
