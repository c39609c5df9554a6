#pragma once

#include <vector>

#include "concat/backend.hpp"
#include "shape/shape_info.hpp"

namespace nd4j {

enum class Joining : uint8_t { concat, stack, flatten };

struct JoinRequest {
  Joining how;
  const int64_t* const* x_infos;
  int64_t count;
  int32_t axis_or_order;  // an order when flattening
};

// A checked joining of arrays of known layouts, which it borrows.
class Join {
 public:
  Join(const Context& context, const JoinRequest& request);

  ShapeInfo infer() const;

  // `xs` go with the layouts that this was made with. It runs once.
  void run(Context& context, const void* const* xs, const Operand& z);

 private:
  [[noreturn]] static void refuse_input(size_t index, const Error& error);

  void check_against_first(const Layout& x) const;

  // How far such an input reaches along the joined axis.
  int64_t places_of(const Layout& x) const;

  // Gives the pieces their buffers and drops the empty ones. True if one may overlap z.
  bool bind(const void* const* xs, const Operand& z);

  // Appends the nest of such an input. `order` is z's order of axes.
  void append_nest(const Layout& x, const Layout& z, const AxisValues& order,
                   std::vector<JoinAxis>& axes) const;

  void run_apart(Context& context, const Operand& z) const;

  JoinRequest request_;
  int axis_ = 0;  // of the result
  AxisValues shape_;
  DType dtype_;
  std::vector<Layout> layouts_;  // by JoinPiece::form; few of them are equal
  std::vector<JoinPiece> pieces_;
};

}  // namespace nd4j
