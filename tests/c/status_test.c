#include <pthread.h>
#include <string.h>

#include "harness/calls.h"

static void fail_on(const char* name) {
  int32_t op = 0;
  CHECK(nd4j_find_op(name, &op) == ND4J_ERROR_VALUE);
}

static void a_message_lasts_until_the_next_failure(void) {
  CHECK(strcmp(nd4j_last_error(), "") == 0);
  fail_on("first");
  const char* message = nd4j_last_error();
  check_large_sum(NULL, 1);
  CHECK(strstr(message, "first") && strstr(nd4j_last_error(), "first"));
  fail_on("second");
  CHECK(strstr(nd4j_last_error(), "second") && !strstr(nd4j_last_error(), "first"));
}

static void* fail_on_other_thread(void* unused) {
  CHECK(strcmp(nd4j_last_error(), "") == 0);
  fail_on("theirs");
  CHECK(strstr(nd4j_last_error(), "theirs"));
  return unused;
}

static void each_thread_has_its_own_message(void) {
  pthread_t thread;
  fail_on("ours");
  CHECK(pthread_create(&thread, NULL, fail_on_other_thread, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  CHECK(strstr(nd4j_last_error(), "ours"));
}

static void a_very_long_name_still_gets_a_message(void) {
  static char name[100000];
  memset(name, 'x', sizeof name - 1);
  fail_on(name);
  CHECK(strstr(nd4j_last_error(), "xxxxxxxx"));
}

static void an_option_from_a_later_release_is_refused_unless_it_is_zero(void) {
  struct {
    nd4j_reduce_options known;
    int64_t later;
  } options = {{sizeof options, 0, 0, 0, 0}, 0};
  const int64_t x_info[] = {1, 3, 1, 8192, 1, 99};
  int64_t z_info[ND4J_MAX_SHAPE_INFO_LENGTH];
  const int32_t sum = op_named("sum");
  OK(nd4j_infer_reduce(NULL, sum, x_info, NULL, ND4J_ALL_AXES, &options.known, z_info));
  options.later = 1;
  REFUSED(ND4J_ERROR_VALUE,
          nd4j_infer_reduce(NULL, sum, x_info, NULL, ND4J_ALL_AXES, &options.known, z_info));
}

const test_case test_cases[] = {
    CASE(an_option_from_a_later_release_is_refused_unless_it_is_zero),
    CASE(a_message_lasts_until_the_next_failure),
    CASE(each_thread_has_its_own_message),
    CASE(a_very_long_name_still_gets_a_message),
};
const size_t test_case_count = COUNT(test_cases);
