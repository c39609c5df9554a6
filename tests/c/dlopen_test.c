/* Not linked against the library, so that dlclose drops the last reference to it. */
#include <dlfcn.h>
#include <nd4j/native_ops.h>
#include <pthread.h>
#include <string.h>

#include "harness/runner.h"

typedef nd4j_status (*find_op_function)(const char*, int32_t*);
typedef nd4j_status (*fill_function)(nd4j_context*, const nd4j_scalar*, void*, const int64_t*);

/* ISO C has no cast from an object pointer to a function pointer. */
static void load(void* library, const char* name, void* function) {
  void* symbol = dlsym(library, name);
  CHECK(symbol != NULL);
  memcpy(function, &symbol, sizeof symbol);
}

/* Leaves behind what could outlive the code: worker threads, a default context and a message. */
static void* open_use_and_close(void* unused) {
  enum { LENGTH = 1 << 21 };
  static int32_t z[LENGTH];
  const int64_t info[] = {1, LENGTH, 1, 131072, 1, 99};
  const nd4j_scalar next = {ND4J_SCALAR_INT, 0, {z[0] + 1}};
  find_op_function find_op = NULL;
  fill_function fill = NULL;
  int32_t op = 0;
  void* library = dlopen(LIBRARY_PATH, RTLD_NOW | RTLD_LOCAL);
  CHECK(library != NULL);
  load(library, "nd4j_find_op", (void*)&find_op);
  load(library, "nd4j_exec_fill", (void*)&fill);
  CHECK(fill(NULL, &next, z, info) == ND4J_OK && z[LENGTH - 1] == next.value.i);
  CHECK(find_op("no_such_op", &op) == ND4J_ERROR_VALUE);
  CHECK(dlclose(library) == 0);
  return unused;
}

static void the_library_can_be_closed_and_opened_again(void) {
  CHECK(dlopen(LIBRARY_PATH, RTLD_NOW | RTLD_NOLOAD) == NULL);
  for (int round = 0; round < 20; ++round) open_use_and_close(NULL);
}

static void a_thread_may_end_after_it_has_closed_the_library(void) {
  for (int round = 0; round < 5; ++round) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, open_use_and_close, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
  }
}

const test_case test_cases[] = {
    CASE_WITH(the_library_can_be_closed_and_opened_again, "OMP_NUM_THREADS", "4"),
    CASE_WITH(a_thread_may_end_after_it_has_closed_the_library, "OMP_NUM_THREADS", "4"),
};
const size_t test_case_count = COUNT(test_cases);
