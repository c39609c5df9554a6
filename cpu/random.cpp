#include "kernels/random.hpp"

#include "loop.hpp"

namespace nd4j::backend {

void draw(Context& context, const LoopPlan& plan, const Draw& draw) {
  const DType result =
      std::visit([]<class D>(const D&) { return dtype_of<typename D::Result>; }, draw.distribution);
  // Integers of one width have the same bits, signed or not, and need no cast.
  const bool same_bits =
      is_integer(result) && is_integer(draw.dtype) && size_of(result) == size_of(draw.dtype);
  const cpu::OperandType type{same_bits ? draw.dtype : result, draw.dtype};
  cpu::run_loop(context, plan, {cpu::draw_kernels(draw.distribution), {type, type}, &draw});
}

}  // namespace nd4j::backend
