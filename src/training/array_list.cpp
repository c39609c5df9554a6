#include "training/array_list.hpp"

#include <vector>

#include "plan/overlap.hpp"

namespace nd4j {
namespace {

struct Range {
  uintptr_t begin;
  uintptr_t end;
  int64_t index;
};

bool same_layout(const Layout& a, const Layout& b) {
  return a.dtype() == b.dtype() && a.same_shape(b) && std::ranges::equal(a.strides(), b.strides());
}

std::vector<Range> ranges_by_address(std::span<const Operand> arrays) {
  std::vector<Range> ranges;
  for (int64_t i = 0; i < std::ssize(arrays); ++i) {
    if (arrays[i].layout.empty()) continue;
    const auto address = reinterpret_cast<uintptr_t>(arrays[i].data);
    const ByteSpan span = arrays[i].layout.span();
    ranges.push_back({address + span.begin, address + span.end, i});
  }
  std::ranges::sort(ranges, {}, &Range::begin);
  return ranges;
}

}  // namespace

ArrayList::ArrayList(const int64_t* const* infos, int64_t count)
    : infos_(required_list(infos, count, "x_infos")) {
  if (infos_.empty()) refuse(ND4J_ERROR_VALUE, "needs at least one input");
}

ArrayList::ArrayList(const void* const* buffers, const int64_t* const* infos, int64_t count)
    : ArrayList(infos, count) {
  buffers_ = &required(buffers, "xs");
}

Layout ArrayList::layout(int64_t i) const {
  return about(i, [&] { return Layout(infos_[i], "x"); });
}

Operand ArrayList::operand(int64_t i) const {
  return about(i, [&] { return Operand(buffers_[i], infos_[i], "x"); });
}

void check_apart(std::span<const Operand> arrays, int64_t inputs, Repeats repeats) {
  const std::vector<Range> ranges = ranges_by_address(arrays);
  const auto check = [&](const Range& one, const Range& other) {
    const Operand& a = arrays[one.index];
    const Operand& b = arrays[other.index];
    if (one.end <= other.begin || !may_overlap(a, b)) return;
    if (repeats == Repeats::allowed && a.dtype() == b.dtype() && same_elements(a, b)) return;
    const auto [first, second] = std::minmax(one.index, other.index);
    refuse(ND4J_ERROR_VALUE, "input ", first, " overlaps ",
           second < inputs ? "input " + describe(second) : "z", ", and both would be written");
  };
  // Among views of one layout at equal distances, such as a matrix's columns, every pair is a
  // shifted copy of one that holds the first. So the rest of such a row need not be looked at.
  size_t row = 0;
  size_t live = 0;  // the ranges before this one have ended
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (!same_layout(arrays[ranges[i].index].layout, arrays[ranges[row].index].layout) ||
        ranges[i].begin - ranges[i - 1].begin != ranges[row + 1].begin - ranges[row].begin) {
      row = i;
    }
    while (live < i && ranges[live].end <= ranges[i].begin) ++live;
    for (size_t j = live; j <= row && j < i; ++j) check(ranges[j], ranges[i]);
  }
}

}  // namespace nd4j
