#include "elementwise/apply.cuh"
#include "elementwise/general.cuh"
#include "elementwise/op_kernels.hpp"
#include "elementwise/packed_ops.cuh"

namespace nd4j::cuda {

bool transform_if_packed(Context& context, const TypedLoop& loop, const Op& op,
                         const MapParameters& parameters) {
  return run_op_if_packed<TransformOps>(context, loop, op, parameters);
}

void transform_general(Context& context, const TypedLoop& loop, const MapTask& task,
                       const MapParameters& parameters) {
  run_general<1>(context, loop, BoundOp{AnyOp(task), parameters});
}

}  // namespace nd4j::cuda
