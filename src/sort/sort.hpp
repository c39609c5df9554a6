#pragma once

#include <optional>

#include "runtime/context.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

// A checked sort of an array of known layout, which keeps the first k of each line, or all.
class Sort {
 public:
  Sort(const Layout& x, int32_t axis, bool descending, std::optional<int64_t> k = {});

  ShapeInfo infer_values() const { return infer(x_.dtype()); }
  ShapeInfo infer_indices() const { return infer(DType::int64); }

  // `x_buffer` goes with the layout that this was made with. One of the outputs may be null.
  void run(Context& context, const void* x_buffer, const Operand* values,
           const Operand* indices) const;

 private:
  ShapeInfo infer(DType dtype) const;
  void run_checked(Context& context, const Operand& x, const Operand* values,
                   const Operand* indices) const;

  Layout x_;
  int axis_;
  bool descending_;
  AxisValues shape_;  // of the outputs
};

// A checked search for the elements of x in a vector, both of known layout.
class Search {
 public:
  Search(const Layout& sorted, const Layout& x, int32_t side);

  ShapeInfo infer() const { return ShapeInfo::like(x_, DType::int64); }

  void run(Context& context, const void* sorted_buffer, const void* x_buffer,
           const Operand& z) const;

 private:
  Layout sorted_;
  Layout x_;
  bool right_;
};

}  // namespace nd4j
