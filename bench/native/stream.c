/* Bare OpenMP loops: what this machine's memory allows with no library in the way. They return a
 * status like every other function here, so that one binding calls them all. */
#include <nd4j/status.h>

ND4J_API nd4j_status stream_addi(float* x, const float* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] += y[i];
  return ND4J_OK;
}

ND4J_API nd4j_status stream_subi(float* x, const float* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] -= y[i];
  return ND4J_OK;
}

ND4J_API nd4j_status stream_muli(float* x, const float* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] *= y[i];
  return ND4J_OK;
}

ND4J_API nd4j_status stream_copy(float* x, const float* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] = y[i];
  return ND4J_OK;
}

/* With this many partial sums the loop waits for memory, not for the adder. Blocks keep them small
 * enough for float32 to count on. */
enum { SUM_LANES = 64, SUM_BLOCK = 1 << 14 };

static double block_sum(const float* x, int64_t length) {
  float lanes[SUM_LANES] = {0};
  int64_t i = 0;
  for (; i + SUM_LANES <= length; i += SUM_LANES) {
#pragma omp simd
    for (int lane = 0; lane < SUM_LANES; ++lane) lanes[lane] += x[i + lane];
  }
  double sum = 0;
  for (int lane = 0; lane < SUM_LANES; ++lane) sum += lanes[lane];
  for (; i < length; ++i) sum += x[i];
  return sum;
}

ND4J_API nd4j_status stream_sum(double* result, const float* x, int64_t length) {
  double sum = 0;
#pragma omp parallel for schedule(static) reduction(+ : sum)
  for (int64_t start = 0; start < length; start += SUM_BLOCK) {
    sum += block_sum(x + start, length - start < SUM_BLOCK ? length - start : SUM_BLOCK);
  }
  *result = sum;
  return ND4J_OK;
}

ND4J_API nd4j_status stream_addi_float64(double* x, const double* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] += y[i];
  return ND4J_OK;
}

ND4J_API nd4j_status stream_copy_float64(double* x, const double* y, int64_t length) {
#pragma omp parallel for simd schedule(static)
  for (int64_t i = 0; i < length; ++i) x[i] = y[i];
  return ND4J_OK;
}

ND4J_API nd4j_status stream_sum_float64(double* result, const double* x, int64_t length) {
  enum { LANES = SUM_LANES / 2 };
  const int64_t whole = length / LANES * LANES;
  double sum = 0;
#pragma omp parallel reduction(+ : sum)
  {
    double lanes[LANES] = {0};
#pragma omp for schedule(static) nowait
    for (int64_t i = 0; i < whole; i += LANES) {
#pragma omp simd
      for (int lane = 0; lane < LANES; ++lane) lanes[lane] += x[i + lane];
    }
    for (int lane = 0; lane < LANES; ++lane) sum += lanes[lane];
  }
  for (int64_t i = whole; i < length; ++i) sum += x[i];
  *result = sum;
  return ND4J_OK;
}
