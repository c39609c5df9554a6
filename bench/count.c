/* nd4jcount FUNCTION CALLS: runs one function of bench/native for callgrind to count. */
#include <dlfcn.h>
#include <nd4j/native_ops.h>
#include <stdio.h>
#include <stdlib.h>

typedef nd4j_status (*counted_function)(int64_t calls);

/* callgrind counts inside this symbol alone, so it must not be inlined or end in a jump. */
__attribute__((noinline)) nd4j_status counted_calls(counted_function function, int64_t calls) {
  const volatile nd4j_status status = function(calls);
  return status;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: nd4jcount FUNCTION CALLS\n", stderr);
    return 2;
  }
  counted_function function = NULL;
  void* library = dlopen(ND4J_BENCH_LIBRARY, RTLD_NOW);
  if (library != NULL) *(void**)&function = dlsym(library, argv[1]);
  if (function == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  /* The first call pays for the dispatch and the thread's context, and is not counted. */
  if (function(1) != ND4J_OK || counted_calls(function, strtoll(argv[2], NULL, 10)) != ND4J_OK) {
    fprintf(stderr, "%s\n", nd4j_last_error());
    return 1;
  }
  return 0;
}
