// Estimates of a product's time on one core, in nanoseconds.
#pragma once

#include "sparse/formats.hpp"

namespace nd4j::cpu {

double csr_time(MatrixShape shape, DType dtype, int64_t count, int64_t n);
double coo_time(DType dtype, int64_t count, int64_t n);

// In the unit of parallel_for.
int64_t work_of_time(double time);

}  // namespace nd4j::cpu
