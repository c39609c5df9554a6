#include <pthread.h>

#include "harness/calls.h"

static int32_t thread_limit(nd4j_context* context) {
  int32_t limit = -1;
  OK(nd4j_context_get_thread_limit(context, &limit));
  return limit;
}

static int32_t promotion(nd4j_context* context) {
  int32_t rule = -1;
  OK(nd4j_context_get_promotion(context, &rule));
  return rule;
}

static void check_defaults(nd4j_context* context) {
  CHECK(thread_limit(context) == 0 && promotion(context) == ND4J_PROMOTE_NUMPY);
}

static void change_settings(nd4j_context* context) {
  OK(nd4j_context_set_thread_limit(context, 3));
  OK(nd4j_context_set_promotion(context, ND4J_PROMOTE_ND4J));
}

static void settings_stay_with_their_context(void) {
  nd4j_context* changed = NULL;
  nd4j_context* other = NULL;
  OK(nd4j_context_create(&changed));
  change_settings(changed);
  OK(nd4j_context_create(&other));
  CHECK(thread_limit(changed) == 3 && promotion(changed) == ND4J_PROMOTE_ND4J);
  check_defaults(other);
  check_defaults(NULL);
  OK(nd4j_context_destroy(changed));
  OK(nd4j_context_destroy(other));
  OK(nd4j_context_destroy(NULL));
}

static void* use_default_context(void* unused) {
  check_defaults(NULL);
  OK(nd4j_context_set_thread_limit(NULL, 5));
  return unused;
}

static void each_thread_has_its_own_default_context(void) {
  pthread_t thread;
  change_settings(NULL);
  CHECK(pthread_create(&thread, NULL, use_default_context, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  CHECK(thread_limit(NULL) == 3);
}

static void an_op_promotes_by_the_rule_of_the_context_it_is_given(void) {
  const int64_t int32_info[] = {0, 131072, 1, 99};
  const int64_t float32_info[] = {0, 8192, 1, 99};
  const int64_t float64_info[] = {0, 16384, 1, 99};
  const int32_t odd = (1 << 24) + 1;
  const float zero = 0;
  double sum = 0;
  nd4j_context* context = NULL;
  OK(nd4j_context_create(&context));
  change_settings(context);
  const int32_t add = op_named("add");
  OK(nd4j_exec_pairwise(context, add, &odd, int32_info, &zero, float32_info, &sum, float64_info));
  CHECK(sum == odd - 1);
  OK(nd4j_exec_pairwise(NULL, add, &odd, int32_info, &zero, float32_info, &sum, float64_info));
  CHECK(sum == odd);
  OK(nd4j_context_destroy(context));
}

static void bad_settings_are_refused_and_change_nothing(void) {
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_create(NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_set_thread_limit(NULL, -1));
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_set_promotion(NULL, 2));
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_set_promotion(NULL, -1));
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_get_thread_limit(NULL, NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_context_get_promotion(NULL, NULL));
  check_defaults(NULL);
}

static void result_type_refuses_missing_lists(void) {
  const int32_t dtype = ND4J_INT8;
  int32_t result = 0;
  REFUSED(ND4J_ERROR_VALUE, nd4j_result_type(NULL, NULL, 0, NULL, 0, &result));
  REFUSED(ND4J_ERROR_VALUE, nd4j_result_type(NULL, NULL, 1, NULL, 0, &result));
  REFUSED(ND4J_ERROR_VALUE, nd4j_result_type(NULL, &dtype, 1, NULL, 1, &result));
  REFUSED(ND4J_ERROR_VALUE, nd4j_result_type(NULL, &dtype, -1, NULL, 0, &result));
  REFUSED(ND4J_ERROR_VALUE, nd4j_result_type(NULL, &dtype, 1, NULL, 0, NULL));
  CHECK(result == 0);
}

const test_case test_cases[] = {
    CASE(settings_stay_with_their_context),
    CASE(each_thread_has_its_own_default_context),
    CASE(an_op_promotes_by_the_rule_of_the_context_it_is_given),
    CASE(bad_settings_are_refused_and_change_nothing),
    CASE(result_type_refuses_missing_lists),
};
const size_t test_case_count = COUNT(test_cases);
