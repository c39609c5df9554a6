// What a backend provides for the reduce3 family. No operand is empty, and the output is apart from
// the inputs.
#pragma once

#include "blas/backend.hpp"
#include "ops/op.hpp"
#include "plan/loop_plan.hpp"
#include "runtime/context.hpp"

namespace nd4j {

struct PairTypes {
  DType rounded;  // each element is cast to this,
  DType compute;  // and then to float32, float64 or uint64
  DType result;   // a result is cast to this, and then to the output's dtype
};

struct Reduce3Task {
  const Op& op;
  PairTypes types;
  int64_t count;  // pairs for each output

  // The operands are the output and the two inputs, and the axes are in the first input's memory
  // order. An axis is reduced where the output's stride is 0.
  const LoopPlan& plan;
};

// z is x.rows by y.rows, and its rows are denser than its columns.
struct AllPairsTask {
  const Op& op;
  PairTypes types;
  Matrix z;
  Matrix x;
  Matrix y;
};

namespace backend {

void reduce3(Context& context, const Reduce3Task& task);

// Whether an output of this shape is worth cutting into tiles that share their rows. Any other is
// a reduce3 of operands that broadcast.
bool tiles_all_pairs(int64_t rows, int64_t cols);
void all_pairs(Context& context, const AllPairsTask& task);

}  // namespace backend
}  // namespace nd4j
