#include "shape/shape_info.hpp"

#include <cstdlib>

#include "shape/broadcast.hpp"

namespace nd4j {
namespace {

// The step from each element to the next in C or F order, or 0 where there is no single step.
int64_t elementwise_stride(const Layout& x, int32_t order) {
  if (x.length() <= 1) return 1;
  int64_t step = 0;
  int64_t passed = 1;
  for (int i = 0; i < x.rank(); ++i) {
    const int axis = order == ND4J_ORDER_F ? i : x.rank() - 1 - i;
    if (x.extent(axis) == 1) continue;
    if (passed == 1) step = x.stride(axis);
    int64_t expected = 0;
    if (__builtin_mul_overflow(step, passed, &expected) || x.stride(axis) != expected) return 0;
    passed *= x.extent(axis);
  }
  return step;
}

enum class Verdict { none, outer, inner };

// Where `axis` lies in memory against `other`. One input that has it inside decides, which keeps
// C order in a conflict.
Verdict compare_axes(int axis, int other, int rank, std::span<const Layout> inputs) {
  Verdict verdict = Verdict::none;
  for (const Layout& input : inputs) {
    const int64_t mine = std::abs(broadcast_stride(input, axis, rank));
    const int64_t theirs = std::abs(broadcast_stride(input, other, rank));
    if (mine == 0 || theirs == 0) continue;
    if (mine <= theirs) return Verdict::inner;
    verdict = Verdict::outer;
  }
  return verdict;
}

}  // namespace

Extents checked_extents(const int64_t* values, int32_t rank, const char* name) {
  if (rank < 0 || rank > kMaxRank) {
    refuse(ND4J_ERROR_VALUE, "rank ", rank, " is outside 0 to ", kMaxRank);
  }
  return required_list(values, rank, name);
}

AxisValues c_order(int rank) { return checked_order(ND4J_ORDER_C, rank); }

AxisValues checked_order(int32_t order, int rank) {
  if (order != ND4J_ORDER_C && order != ND4J_ORDER_F) {
    refuse(ND4J_ERROR_VALUE, "order ", order, " is neither 99 ('c') nor 102 ('f')");
  }
  AxisValues axes;
  for (int i = 0; i < rank; ++i) axes.push_back(order == ND4J_ORDER_C ? i : rank - 1 - i);
  return axes;
}

AxisValues memory_order(Extents shape, std::span<const Layout> inputs) {
  const auto rank = static_cast<int>(shape.size());
  AxisValues order = c_order(rank);
  // An insertion sort, because a pair of axes may have no verdict and must then be looked past.
  for (int axis = 1; axis < rank; ++axis) {
    int place = axis;
    for (int i = axis - 1; i >= 0; --i) {
      const Verdict verdict = compare_axes(axis, static_cast<int>(order[i]), rank, inputs);
      if (verdict == Verdict::inner) break;
      if (verdict == Verdict::outer) place = i;
    }
    for (int i = axis; i > place; --i) order[i] = order[i - 1];
    order[place] = axis;
  }
  return order;
}

ShapeInfo ShapeInfo::strided(DType dtype, Extents shape, Extents strides) {
  ShapeInfo info;
  info.values_[0] = static_cast<int64_t>(shape.size());
  int64_t* tail = std::ranges::copy(strides, std::ranges::copy(shape, &info.values_[1]).out).out;
  tail[0] = kDTypes[dtype].flags;
  const Layout layout = info.layout();
  const int64_t c_step = elementwise_stride(layout, ND4J_ORDER_C);
  const int64_t f_step = elementwise_stride(layout, ND4J_ORDER_F);
  if (layout.empty()) tail[0] |= kEmptyFlag;
  tail[1] = c_step != 0 ? c_step : f_step;
  tail[2] = c_step == 0 && f_step != 0 ? ND4J_ORDER_F : ND4J_ORDER_C;
  return info;
}

ShapeInfo ShapeInfo::contiguous(DType dtype, Extents shape, const AxisValues& order) {
  AxisValues strides(order.size(), 0);
  uint64_t step = 1;  // may wrap, for a shape that strided() then refuses
  for (int i = order.size() - 1; i >= 0; --i) {
    strides[static_cast<int>(order[i])] = static_cast<int64_t>(step);
    step *= std::max<int64_t>(shape[order[i]], 1);
  }
  return strided(dtype, shape, strides);
}

ShapeInfo ShapeInfo::like(const Layout& x, DType dtype) {
  return contiguous(dtype, x.shape(), memory_order(x.shape(), {&x, 1}));
}

void ShapeInfo::write(int64_t* info, const char* name) const {
  std::copy_n(values_.begin(), 2 * values_[0] + 4, &required(info, name));
}

}  // namespace nd4j
