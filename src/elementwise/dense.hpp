// The way round the planner, for operands that are plain runs of the op's own types. It reads the
// caller's arguments as they come, because at a few hundred elements a call costs more than its
// arithmetic. Whatever it passes over, right or wrong, is left to the planned way.
#pragma once

#include <cstdlib>

#include "backend.hpp"
#include "shape/layout.hpp"

namespace nd4j {

struct RawOperand {
  const void* data;
  const int64_t* info;
};

inline const std::byte* bytes_of(RawOperand operand = {}) {
  return static_cast<const std::byte*>(operand.data);
}

// Whether `operand` has the shape and strides of the valid `info`, and a usable buffer of `dtype`.
[[gnu::always_inline]] inline bool is_laid_out_as(RawOperand operand, const int64_t* info,
                                                  DType dtype) {
  const int64_t flags_at = 2 * info[0] + 1;
  if (operand.info != info) {
    if (operand.info == nullptr) return false;
    for (int64_t i = 0; i < flags_at; ++i) {
      if (operand.info[i] != info[i]) return false;
    }
  }
  return operand.info[flags_at] == kDTypes[dtype].flags && operand.data != nullptr &&
         (reinterpret_cast<intptr_t>(operand.data) & (size_of(dtype) - 1)) == 0;
}

// Runs a pairwise op or a transform and returns true, or does nothing and returns false.
template <class... Y>
[[gnu::always_inline]] inline bool map_if_dense(Context& context, const Op& op, RawOperand z,
                                                RawOperand x, Y... y) {
  const Layout layout(x.info, "x");
  const DType dtype = layout.dtype();
  const DType produced = op.signatures[dtype].produced;
  if (op.signatures[dtype].compute != dtype || !layout.c_contiguous() || layout.empty())
    return false;

  const auto fits = [&](RawOperand input) __attribute__((always_inline)) {
    const auto gap = reinterpret_cast<intptr_t>(z.data) - reinterpret_cast<intptr_t>(input.data);
    const bool safe = gap == 0
                          ? produced == dtype
                          : std::abs(gap) >= layout.length() * size_of(gap > 0 ? dtype : produced);
    return safe && is_laid_out_as(input, x.info, dtype);
  };
  if (!is_laid_out_as(z, x.info, produced) || !fits(x) || !(fits(y) && ...)) return false;
  backend::map_dense(
      context, {op, dtype, layout.length(), static_cast<std::byte*>(const_cast<void*>(z.data)),
                bytes_of(x), bytes_of(y...)});
  return true;
}

}  // namespace nd4j
