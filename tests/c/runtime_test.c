#include <fenv.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

#include "harness/calls.h"

static int report_has(const char* text) {
  const char* report = NULL;
  OK(nd4j_config(&report));
  return strstr(report, text) != NULL;
}

static void the_version_is_the_headers(void) {
  char line[64];
  CHECK(snprintf(line, sizeof line, "version: %d.%d.%d\n", ND4J_VERSION_MAJOR, ND4J_VERSION_MINOR,
                 ND4J_VERSION_PATCH) > 0);
  CHECK(report_has(line));
  line[strlen(line) - 1] = '\0';
  CHECK(strcmp(nd4j_version(), line + strlen("version: ")) == 0);
}

static void the_report_names_the_backend_and_the_current_threads(void) {
  OK(nd4j_set_num_threads(5));
  CHECK(report_has("backend: cpu\n") && report_has("threads: 5\n"));
  REFUSED(ND4J_ERROR_VALUE, nd4j_config(NULL));
}

/* The conformance suite is run once for each of these names, so a fifth would go untested. */
static void the_best_instruction_set_is_the_default_and_each_can_be_chosen(void) {
  const char* report = NULL;
  char names[256];
  char line[64];
  OK(nd4j_config(&report));
  const char* list = strstr(report, "instruction_sets: ");
  CHECK(list != NULL && sscanf(list, "instruction_sets: %255[^\n]", names) == 1);
  for (char* name = strtok(names, " "); name != NULL; name = strtok(NULL, " ")) {
    CHECK(!strcmp(name, "avx512") || !strcmp(name, "avx2") || !strcmp(name, "neon") ||
          !strcmp(name, "baseline"));
    if (name != names) OK(nd4j_set_instruction_set(name));
    CHECK(snprintf(line, sizeof line, "instruction_set: %s\n", name) > 0);
    CHECK(report_has(line));
  }
}

/* The baseline takes tanh from libm and the others from SLEEF, and the two round differently. */
static void the_chosen_instruction_set_is_the_one_that_runs(void) {
  enum { LENGTH = 1000 };
  static float x[LENGTH], best[LENGTH], baseline[LENGTH];
  const int64_t info[] = {1, LENGTH, 1, 8192, 1, 99};
  const int has_vectors = !report_has("instruction_set: baseline");
  int differing = 0;
  for (int i = 0; i < LENGTH; ++i) x[i] = (float)i / LENGTH;
  OK(nd4j_exec_transform(NULL, op_named("tanh"), x, info, NULL, 0, best, info));
  OK(nd4j_set_instruction_set("baseline"));
  CHECK(report_has("instruction_set: baseline"));
  OK(nd4j_exec_transform(NULL, op_named("tanh"), x, info, NULL, 0, baseline, info));
  for (int i = 0; i < LENGTH; ++i) differing += best[i] != baseline[i];
  CHECK((differing > 0) == has_vectors);
}

static void an_instruction_set_that_cannot_run_is_refused(void) {
  REFUSED(ND4J_ERROR_VALUE, nd4j_set_instruction_set(NULL));
  REFUSED(ND4J_ERROR_VALUE, nd4j_set_instruction_set("mmx"));
  REFUSED(ND4J_ERROR_VALUE, nd4j_set_instruction_set(report_has("neon") ? "avx2" : "neon"));
}

static void the_thread_count_starts_from_the_environment_and_returns_to_it(void) {
  CHECK(nd4j_get_num_threads() == 11);
  OK(nd4j_set_num_threads(ND4J_MAX_THREADS));
  REFUSED(ND4J_ERROR_VALUE, nd4j_set_num_threads(ND4J_MAX_THREADS + 1));
  REFUSED(ND4J_ERROR_VALUE, nd4j_set_num_threads(-1));
  CHECK(nd4j_get_num_threads() == ND4J_MAX_THREADS);
  OK(nd4j_set_num_threads(0));
  CHECK(nd4j_get_num_threads() == 11);
}

static void the_default_thread_count_is_within_the_affinity(void) {
  cpu_set_t allowed;
  CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
  CHECK(nd4j_get_num_threads() >= 1 && nd4j_get_num_threads() <= CPU_COUNT(&allowed));
}

/* A library linked with -ffast-math would have turned on flush-to-zero as it loaded. */
static void the_floating_point_mode_is_left_alone(void) {
  static float x[LARGE_LENGTH];
  const int64_t info[] = {1, LARGE_LENGTH, 1, 8192, 1, 99};
  const char* names[] = {"round", "floor", "exp", "sin", "log", "sqrt"};
  const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO};
  for (size_t mode = 0; mode < COUNT(modes); ++mode) {
    CHECK(fesetround(modes[mode]) == 0);
    for (size_t i = 0; i < COUNT(names); ++i) {
      OK(nd4j_exec_transform(NULL, op_named(names[i]), x, info, NULL, 0, x, info));
    }
    /* fegetround may ask only the x87 unit, so the vector unit's mode is seen from sums. */
    volatile float one = 1;
    volatile float subnormal = 0x1p-140F;
    CHECK(fegetround() == modes[mode]);
    CHECK((one + 0x1p-30F > 1) == (modes[mode] == FE_UPWARD));
    CHECK((one - 0x1p-30F < 1) == (modes[mode] == FE_TOWARDZERO));
    CHECK(subnormal / 2 * 0x1p100F == 0x1p-41F);
  }
}

const test_case test_cases[] = {
    CASE(the_version_is_the_headers),
    CASE(the_report_names_the_backend_and_the_current_threads),
    CASE(the_best_instruction_set_is_the_default_and_each_can_be_chosen),
    CASE(the_chosen_instruction_set_is_the_one_that_runs),
    CASE(an_instruction_set_that_cannot_run_is_refused),
    CASE_WITH(the_thread_count_starts_from_the_environment_and_returns_to_it, "OMP_NUM_THREADS",
              "11"),
    CASE(the_default_thread_count_is_within_the_affinity),
    CASE(the_floating_point_mode_is_left_alone),
};
const size_t test_case_count = COUNT(test_cases);
