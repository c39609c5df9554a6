/* The version, the configuration report, and settings of the whole process. */
#ifndef ND4J_RUNTIME_H
#define ND4J_RUNTIME_H

#include <nd4j/status.h>

ND4J_BEGIN_C

#define ND4J_VERSION_MAJOR 0
#define ND4J_VERSION_MINOR 1
#define ND4J_VERSION_PATCH 0

/* The loaded library's version, as "major.minor.patch". */
ND4J_API const char* nd4j_version(void);

/* Lines of "key: value", among them `version`, `backend`, `threads`, `instruction_set` (in use) and
 * `instruction_sets` (all that this machine can run, best first, separated by spaces). The library
 * owns the text, which stays valid until this thread asks again. */
ND4J_API nd4j_status nd4j_config(const char** report);

enum { ND4J_MAX_THREADS = 1024 };

/* Sets how many threads a large op uses, from 1 to ND4J_MAX_THREADS. 0 restores the default:
 * OMP_NUM_THREADS if it is set, and otherwise what CPU affinity and the cgroup quota allow. */
ND4J_API nd4j_status nd4j_set_num_threads(int32_t count);
ND4J_API int32_t nd4j_get_num_threads(void);

/* Runs later ops on one of the report's `instruction_sets`, to test or time it; the best one is the
 * default. Call it while no op is running. */
ND4J_API nd4j_status nd4j_set_instruction_set(const char* name);

ND4J_END_C

#endif
