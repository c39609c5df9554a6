// The way round the planner, for operands that are plain runs of the op's own types. It reads the
// caller's arguments as they come, because at a few hundred elements a call costs more than its
// arithmetic. It refuses nothing: what it passes over, right or wrong, is left to the planned way.
#pragma once

#include "backend.hpp"
#include "memory/access.hpp"
#include "shape/layout.hpp"

namespace nd4j {

// Whether `other` has the rank, shape and strides of `info`, and these flags.
[[gnu::always_inline]] inline bool same_but_for_flags(const int64_t* info, const int64_t* other,
                                                      int64_t flags) {
  const int64_t rank = info[0];
  if (other != info) {
    if (other == nullptr || other[0] != rank) return false;
    for (int64_t i = rank; i > 0; --i) {
      if (other[i] != info[i] || other[rank + i] != info[rank + i]) return false;
    }
  }
  return other[2 * rank + 1] == flags;
}

// Runs the op and returns true, or does nothing and returns false. A transform passes x as y too.
template <Family kFamily>
[[gnu::always_inline]] inline bool map_if_dense(nd4j_context* context, int32_t number,
                                                const void* x, const int64_t* x_info, const void* y,
                                                const int64_t* y_info, void* z,
                                                const int64_t* z_info) {
  if (tracking()) return false;
  const Op* op = op_numbered(number);
  if (op == nullptr || op->family != kFamily || x_info == nullptr) return false;
  if (kFamily == Family::transform && op->traits.parameter_count != 0) return false;
  const int64_t length = c_order_length(x_info);
  if (length == 0) return false;

  const int64_t flags = x_info[2 * x_info[0] + 1];
  const DType dtype = likely_dtype(flags);
  const Signature& signature = op->signatures[dtype];
  if (kDTypes[dtype].flags != flags || signature.compute != dtype ||
      !same_but_for_flags(x_info, y_info, flags) ||
      !same_but_for_flags(x_info, z_info, kDTypes[signature.produced].flags)) {
    return false;
  }

  // No such op produces a wider type than it reads, so the input's size bounds the output's too.
  const auto size = static_cast<uintptr_t>(size_of(dtype));
  const uintptr_t bytes = length * size;
  const auto output = reinterpret_cast<uintptr_t>(z);
  const auto usable = [&](const void* input) __attribute__((always_inline)) {
    const auto address = reinterpret_cast<uintptr_t>(input);
    if (address == output) return signature.produced == dtype;
    return address != 0 && (address & (size - 1)) == 0 &&
           address - output + (bytes - 1) >= 2 * bytes - 1;
  };
  if (output == 0 || (output & (size - 1)) != 0 || !usable(x) || !usable(y)) return false;
  backend::map_dense(context, {*op, dtype, length, static_cast<std::byte*>(z),
                               static_cast<const std::byte*>(x), static_cast<const std::byte*>(y)});
  return true;
}

}  // namespace nd4j
