#include "elementwise/op_kernels.hpp"

#include <utility>

#include "backend.hpp"

namespace nd4j::backend {

void map(Context& context, const MapTask& task, const MapParameters& parameters) {
  const Signature& signature = task.signature;
  cuda::OperandType x{signature.compute, signature.operand};
  cuda::OperandType y = x;
  if (task.mixed_signs != MixedSigns::none) y = {DType::uint64, DType::uint64};
  if (task.mixed_signs == MixedSigns::unsigned_first) std::swap(x, y);
  const cuda::TypedLoop loop(task.plan, {{{signature.produced, signature.result}, x, y}});

  const bool one_type = task.mixed_signs == MixedSigns::none && !loop.casts();
  if (task.op.family == Family::pairwise) {
    if (one_type && cuda::pairwise_if_packed(context, loop, task.op, parameters)) return;
    cuda::pairwise_general(context, loop, task, parameters);
  } else {
    if (one_type && cuda::transform_if_packed(context, loop, task.op, parameters)) return;
    cuda::transform_general(context, loop, task, parameters);
  }
}

void map_dense(Context* context, const DenseMapTask& task) {
  const Signature& signature = task.op.signatures[task.compute];
  LoopPlan plan;
  plan.rank = 1;
  plan.operand_count = task.op.family == Family::pairwise ? 3 : 2;
  plan.length = task.length;
  plan.data = {task.z, const_cast<std::byte*>(task.x), const_cast<std::byte*>(task.y)};
  plan.dtypes = {signature.produced, task.compute, task.compute};
  plan.axes[0] = {task.length, {1, 1, plan.operand_count == 3 ? 1 : 0}, 0};
  map(resolve(context), {task.op, signature, MixedSigns::none, plan}, {});
}

}  // namespace nd4j::backend
