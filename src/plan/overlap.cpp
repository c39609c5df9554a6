#include "plan/overlap.hpp"

#include <cstdlib>

#include "shape/broadcast.hpp"

namespace nd4j {
namespace {

// An operand's elements all start within `width` bytes after a multiple of `period` from its
// lowest address. This gives that width, counting the last element's own bytes.
int64_t width_within(const Layout& x, int64_t period) {
  int64_t width = size_of(x.dtype());
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t step = std::abs(broadcast_stride(x, axis, x.rank())) * size_of(x.dtype());
    if (step % period != 0) width += step * (x.extent(axis) - 1);
  }
  return width;
}

}  // namespace

bool may_overlap(const Operand& a, const Operand& b) {
  if (a.layout.empty() || b.layout.empty()) return false;
  const ByteSpan a_span = a.layout.span();
  const ByteSpan b_span = b.layout.span();
  // From a's lowest address to b's.
  const auto gap = static_cast<int64_t>((reinterpret_cast<uintptr_t>(b.data) + b_span.begin) -
                                        (reinterpret_cast<uintptr_t>(a.data) + a_span.begin));
  if (gap >= a_span.end - a_span.begin || gap <= b_span.begin - b_span.end) return false;

  // Two column ranges of one matrix, or the even and odd elements of a vector, interleave without
  // touching: some stride is a period in which each has a part of its own.
  for (int axis = 0; axis < a.layout.rank(); ++axis) {
    const int64_t period =
        std::abs(broadcast_stride(a.layout, axis, a.layout.rank())) * size_of(a.dtype());
    if (period == 0) continue;
    const int64_t phase = gap % period + (gap % period < 0 ? period : 0);
    if (width_within(a.layout, period) <= phase &&
        width_within(b.layout, period) <= period - phase) {
      return false;
    }
  }
  return true;
}

bool same_elements(const Operand& input, const Operand& output) {
  if (input.data != output.data || size_of(input.dtype()) != size_of(output.dtype())) return false;
  const int rank = output.layout.rank();
  for (int axis = 0; axis < rank; ++axis) {
    if (broadcast_stride(input.layout, axis, rank) != broadcast_stride(output.layout, axis, rank)) {
      return false;
    }
  }
  return true;
}

void check_writable(const Layout& output) {
  if (output.c_contiguous()) return;
  // Each axis must step past all that the axes with smaller strides reach.
  for (int axis = 0; axis < output.rank(); ++axis) {
    if (output.extent(axis) == 1) continue;
    const int64_t step = std::abs(output.stride(axis));
    int64_t reach = 0;
    for (int other = 0; other < output.rank(); ++other) {
      const int64_t other_step = std::abs(broadcast_stride(output, other, output.rank()));
      if (other != axis && other_step <= step) reach += other_step * (output.extent(other) - 1);
    }
    if (step <= reach) {
      refuse(ND4J_ERROR_VALUE, "the output's axes overlap or interleave: shape ", output.shape(),
             " with strides ", output.strides());
    }
  }
}

}  // namespace nd4j
