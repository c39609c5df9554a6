// The choices between ways to multiply. Times are estimates for one core, in nanoseconds.
#pragma once

#include "runtime/context.hpp"
#include "sparse/formats.hpp"

namespace nd4j::cpu {

double csr_time(MatrixShape shape, DType dtype, int64_t count, int64_t n);
double coo_time(DType dtype, int64_t count, int64_t n);

// Short rows go faster entry by entry, as in COO: a loop over each would mispredict its end.
// For that, a new matrix whose rows are short is given its entries' rows.
void keep_rows_if_short(Context& context, Csr& a);
bool goes_by_entries(const Csr& a, int64_t n);

// In the unit of parallel_for.
int64_t work_of_time(double time);

}  // namespace nd4j::cpu
