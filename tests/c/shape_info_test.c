#include <string.h>

#include "harness/calls.h"

#define LIST(...) ((const int64_t[]){__VA_ARGS__})
#define INFO_IS(...) CHECK(memcmp(info, LIST(__VA_ARGS__), sizeof LIST(__VA_ARGS__)) == 0)

enum { F32 = 8192, C = 99, F = 102 };

static int64_t info[ND4J_MAX_SHAPE_INFO_LENGTH];
static const int64_t matrix[] = {2, 2, 3, 3, 1, F32, 1, C};
static const int64_t transposed[] = {2, 3, 2, 1, 3, F32, 1, F};

static void contiguous_arrays_have_the_documented_layout(void) {
  OK(nd4j_shape_info_contiguous(ND4J_FLOAT32, 0, NULL, ND4J_ORDER_C, info));
  INFO_IS(0, F32, 1, C, 0);
  OK(nd4j_shape_info_contiguous(ND4J_FLOAT32, 2, LIST(2, 3), ND4J_ORDER_C, info));
  INFO_IS(2, 2, 3, 3, 1, F32, 1, C, 0);
  OK(nd4j_shape_info_contiguous(ND4J_FLOAT32, 3, LIST(2, 3, 4), ND4J_ORDER_F, info));
  INFO_IS(3, 2, 3, 4, 1, 2, 6, F32, 1, F, 0);
  OK(nd4j_shape_info_contiguous(ND4J_FLOAT32, 2, LIST(0, 3), ND4J_ORDER_C, info));
  CHECK(info[5] == F32 + 8);
}

static void each_dtype_has_its_flags_name_and_size(void) {
  static const struct {
    int32_t dtype;
    const char* name;
    int64_t bytes;
    int64_t flags;
  } dtypes[] = {
      {1, "bool", 1, 524288},     {3, "float16", 2, 4096},    {5, "float32", 4, 8192},
      {6, "float64", 8, 16384},   {7, "int8", 1, 32768},      {8, "int16", 2, 65536},
      {9, "int32", 4, 131072},    {10, "int64", 8, 262144},   {11, "uint8", 1, 8421376},
      {12, "uint16", 2, 8454144}, {13, "uint32", 4, 8519680}, {14, "uint64", 8, 8650752},
      {17, "bfloat16", 2, 2048},
  };
  for (size_t i = 0; i < COUNT(dtypes); ++i) {
    const char* name = NULL;
    int64_t bytes = 0;
    int32_t dtype = 0;
    OK(nd4j_dtype_name(dtypes[i].dtype, &name));
    OK(nd4j_dtype_size(dtypes[i].dtype, &bytes));
    OK(nd4j_shape_info_contiguous(dtypes[i].dtype, 0, NULL, ND4J_ORDER_C, info));
    OK(nd4j_shape_info_dtype(info, &dtype));
    CHECK(strcmp(name, dtypes[i].name) == 0 && bytes == dtypes[i].bytes);
    CHECK(info[1] == dtypes[i].flags && dtype == dtypes[i].dtype);
  }
}

static void an_unknown_dtype_is_refused(void) {
  const int32_t unknown[] = {0, 2, 4, 15, 16, 18, 64, -1, INT32_MIN};
  const char* name = NULL;
  int64_t bytes = 0;
  int32_t result = 0;
  for (size_t i = 0; i < COUNT(unknown); ++i) {
    REFUSED(ND4J_ERROR_TYPE, nd4j_dtype_name(unknown[i], &name));
    REFUSED(ND4J_ERROR_TYPE, nd4j_dtype_size(unknown[i], &bytes));
    REFUSED(ND4J_ERROR_TYPE, nd4j_result_type(NULL, &unknown[i], 1, NULL, 0, &result));
    REFUSED(ND4J_ERROR_TYPE, nd4j_shape_info_contiguous(unknown[i], 0, NULL, ND4J_ORDER_C, info));
  }
  REFUSED(ND4J_ERROR_TYPE, nd4j_shape_info_like(matrix, 2, ND4J_ORDER_C, info));
}

static void strided_arrays_get_true_hints(void) {
  OK(nd4j_shape_info_strided(ND4J_FLOAT32, 2, LIST(2, 3), LIST(6, 2), info));
  INFO_IS(2, 2, 3, 6, 2, F32, 2, C);
  OK(nd4j_shape_info_strided(ND4J_FLOAT32, 2, LIST(2, 3), LIST(1, 2), info));
  INFO_IS(2, 2, 3, 1, 2, F32, 1, F);
  OK(nd4j_shape_info_strided(ND4J_FLOAT32, 2, LIST(2, 3), LIST(-4, 1), info));
  INFO_IS(2, 2, 3, -4, 1, F32, 0);
}

static void like_closes_gaps_in_the_order_asked_for(void) {
  const int64_t* view = LIST(3, 2, 3, 4, 2, -40, 10, F32, 0, C);
  OK(nd4j_shape_info_like(view, 0, ND4J_ORDER_KEEP, info));
  INFO_IS(3, 2, 3, 4, 1, 8, 2, F32, 0);
  OK(nd4j_shape_info_like(view, ND4J_FLOAT64, ND4J_ORDER_C, info));
  INFO_IS(3, 2, 3, 4, 12, 4, 1, 16384, 1, C);
  OK(nd4j_shape_info_like(info, 0, ND4J_ORDER_F, info));
  INFO_IS(3, 2, 3, 4, 1, 2, 6, 16384, 1, F);
}

static int32_t reshape(const int64_t* x_info, int32_t rank, const int64_t* shape, int32_t order) {
  int32_t is_view = -1;
  OK(nd4j_shape_info_reshape(x_info, rank, shape, order, info, &is_view));
  return is_view;
}

static void reshape_gives_a_view_whenever_strides_can(void) {
  CHECK(reshape(matrix, 2, LIST(-1, 2), ND4J_ORDER_C) == 1);
  INFO_IS(2, 3, 2, 2, 1, F32, 1, C);
  CHECK(reshape(info, 1, LIST(6), ND4J_ORDER_C) == 1);
  INFO_IS(1, 6, 1, F32, 1);
  CHECK(reshape(transposed, 2, LIST(2, 3), ND4J_ORDER_F) == 1);
  INFO_IS(2, 2, 3, 1, 2, F32, 1, F);
  CHECK(reshape(LIST(2, 4, 6, 20, -2, F32, 0, C), 4, LIST(2, 2, 3, 2), ND4J_ORDER_C) == 1);
  INFO_IS(4, 2, 2, 3, 2, 40, 20, -4, -2, F32, 0);
  CHECK(reshape(LIST(2, 1, 1, 7, 9, F32, 0, C), 0, NULL, ND4J_ORDER_C) == 1);
  INFO_IS(0, F32);
  CHECK(reshape(LIST(2, 0, 3, 3, 1, F32, 1, C), 2, LIST(5, -1), ND4J_ORDER_C) == 1);
  INFO_IS(2, 5, 0);
}

static void reshape_describes_a_copy_when_strides_cannot(void) {
  CHECK(reshape(transposed, 2, LIST(2, 3), ND4J_ORDER_C) == 0);
  INFO_IS(2, 2, 3, 3, 1, F32, 1, C);
  CHECK(reshape(matrix, 2, LIST(3, 2), ND4J_ORDER_F) == 0);
  INFO_IS(2, 3, 2, 1, 3, F32, 1, F);
  CHECK(reshape(LIST(2, 2, 3, 4, 1, F32, 1, C), 1, LIST(6), ND4J_ORDER_C) == 0);
  INFO_IS(1, 6, 1, F32, 1);
}

static void reshape_refuses_a_shape_of_another_or_an_unknown_length(void) {
  static const int64_t shapes[][2] = {{2, 2}, {-1, 4}, {-1, -1}, {-2, -3}, {0, -1}, {0, 6}};
  int32_t is_view = -1;
  for (size_t i = 0; i < COUNT(shapes); ++i) {
    REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_reshape(matrix, 2, shapes[i], C, info, &is_view));
  }
  REFUSED(ND4J_ERROR_VALUE,
          nd4j_shape_info_reshape(LIST(1, 0, 1, F32, 1, C), 2, LIST(0, -1), C, info, &is_view));
  REFUSED(ND4J_ERROR_VALUE,
          nd4j_shape_info_reshape(matrix, 1, LIST(6), ND4J_ORDER_KEEP, info, &is_view));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_reshape(matrix, 1, LIST(6), C, info, NULL));
  CHECK(is_view == -1 && info[0] == 0);
}

static void broadcast_stretches_with_zero_strides(void) {
  OK(nd4j_shape_info_broadcast(LIST(2, 3, 1, -2, 1, F32, 0, C), 3, LIST(5, 3, 4), info));
  INFO_IS(3, 5, 3, 4, 0, -2, 0, F32, 0);
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_broadcast(matrix, 2, LIST(2, 4), info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_broadcast(matrix, 2, LIST(1, 3), info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_broadcast(matrix, 1, LIST(3), info));
  REFUSED(ND4J_ERROR_OVERFLOW, nd4j_shape_info_broadcast(matrix, 3, LIST(INT64_MAX, 2, 3), info));
  INFO_IS(3, 5, 3, 4, 0, -2, 0, F32, 0);
}

static void check_reach(const int64_t* x_info, int64_t length, int64_t begin, int64_t end) {
  int64_t found[3] = {-1, -1, -1};
  OK(nd4j_shape_info_length(x_info, &found[0]));
  OK(nd4j_shape_info_span(x_info, &found[1], &found[2]));
  CHECK(found[0] == length && found[1] == begin && found[2] == end);
}

static void length_and_span_follow_the_strides_and_not_the_hints(void) {
  check_reach(LIST(0, F32, 1, C), 1, 0, 4);
  check_reach(matrix, 6, 0, 24);
  check_reach(LIST(2, 2, 3, -10, 2, F32 + 8, 1, 0), 6, -40, 20);
  check_reach(LIST(2, 5, 7, 0, 0, F32, 1, C), 35, 0, 4);
  check_reach(LIST(2, 5, 0, -9, 1, F32, 1, C), 0, 0, 0);
}

static void validation_draws_the_line_at_63_bits_of_bytes(void) {
  const int64_t most = INT64_MAX / 4;
  check_reach(LIST(1, most, 1, F32, 1, C), most, 0, 4 * most);
  REFUSED(ND4J_ERROR_OVERFLOW, nd4j_shape_info_validate(LIST(1, most + 1, 0, F32, 1, C)));
  REFUSED(ND4J_ERROR_OVERFLOW, nd4j_shape_info_validate(LIST(1, 2, most, F32, 1, C)));
  REFUSED(ND4J_ERROR_OVERFLOW, nd4j_shape_info_validate(LIST(2, 2, 2, most - 1, 2, F32, 1, C)));
  REFUSED(ND4J_ERROR_OVERFLOW, nd4j_shape_info_contiguous(ND4J_INT8, 2, LIST(most, 8), C, info));
}

static void builders_take_ranks_up_to_32(void) {
  int64_t ones[ND4J_MAX_RANK + 1];
  for (size_t i = 0; i < COUNT(ones); ++i) ones[i] = 1;
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_contiguous(ND4J_FLOAT32, 33, ones, C, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_contiguous(ND4J_FLOAT32, -1, ones, C, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_strided(ND4J_FLOAT32, 33, ones, ones, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_broadcast(LIST(0, F32, 1, C), 33, ones, info));
  OK(nd4j_shape_info_contiguous(ND4J_FLOAT32, 32, ones, C, info));
  OK(nd4j_shape_info_validate(info));
  CHECK(info[0] == 32 && info[65] == F32 && info[67] == C);
}

static void null_pointers_and_bad_orders_are_refused(void) {
  int64_t number = 0;
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_contiguous(ND4J_FLOAT32, 1, NULL, C, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_contiguous(ND4J_FLOAT32, 1, LIST(2), C, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_contiguous(ND4J_FLOAT32, 1, LIST(-2), C, info));
  REFUSED(ND4J_ERROR_VALUE,
          nd4j_shape_info_contiguous(ND4J_FLOAT32, 0, NULL, ND4J_ORDER_KEEP, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_strided(ND4J_FLOAT32, 1, LIST(2), NULL, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_like(matrix, 0, 'C', info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_like(NULL, 0, C, info));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_validate(NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_dtype(matrix, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_length(matrix, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_shape_info_span(LIST(1, 2, -1, F32, 0, C), &number, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_dtype_name(ND4J_BOOL, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_dtype_size(ND4J_BOOL, NULL));
  CHECK(number == 0 && info[0] == 0 && info[1] == 0);
}

const test_case test_cases[] = {
    CASE(contiguous_arrays_have_the_documented_layout),
    CASE(each_dtype_has_its_flags_name_and_size),
    CASE(an_unknown_dtype_is_refused),
    CASE(strided_arrays_get_true_hints),
    CASE(like_closes_gaps_in_the_order_asked_for),
    CASE(reshape_gives_a_view_whenever_strides_can),
    CASE(reshape_describes_a_copy_when_strides_cannot),
    CASE(reshape_refuses_a_shape_of_another_or_an_unknown_length),
    CASE(broadcast_stretches_with_zero_strides),
    CASE(length_and_span_follow_the_strides_and_not_the_hints),
    CASE(validation_draws_the_line_at_63_bits_of_bytes),
    CASE(builders_take_ranks_up_to_32),
    CASE(null_pointers_and_bad_orders_are_refused),
};
const size_t test_case_count = COUNT(test_cases);
