// Every form of indexing comes down to one array of int64 indices along one axis.
#pragma once

#include "indexing/backend.hpp"
#include "indexing/input.hpp"
#include "indexing/selection.hpp"

namespace nd4j {

struct Lookup {
  std::byte* start;  // of the indexed array, at place 0 of the axis
  IndexedAxis axis;
  Operand indices;
};

IndexedAxis indexed_axis(const Layout& x, int axis);

// Several axes of an array as a single one, in steps of the largest unit that their strides share.
struct JointAxis {
  JointAxis(const Layout& x, AxisRange axes);

  Lookup lookup(const Operand& x, const Operand& places) const;

  IndexedAxis axis{1, 0};
  int64_t origin = 0;  // the place where all their indices are zero
  AxisValues steps;    // places for each step along each of them
};

[[noreturn]] void refuse_index(const std::string& index, int axis, int64_t extent);

// A caller's index arrays, checked. They are apart from `written`.
class CheckedIndices {
 public:
  CheckedIndices(Context& context, const Selection& selection, const Operand& x,
                 std::span<const Operand> indices, const Operand& written);

  // Only for a selection that is not empty.
  const Lookup& lookup() const { return *lookup_; }

 private:
  void combine(Context& context, const Selection& selection, const Operand& x,
               std::span<const Operand> indices);

  Input first_;
  std::optional<Temporary> places_;
  std::optional<Lookup> lookup_;
};

}  // namespace nd4j
