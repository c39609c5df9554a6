// Scatter ops have the numbers 580 to 599.
#pragma once

#include "dtype/cast.hpp"
#include "ops/arithmetic.hpp"
#include "ops/row.hpp"

namespace nd4j {

// An element after one update by F. A 16-bit float is rounded each time.
template <class F, class T>
struct Updated {
  ND4J_HOST_DEVICE Stored<T> operator()(Stored<T> element, Stored<T> update) const {
    using Compute = std::conditional_t<HalfFloat<T>, float, T>;
    return cast<Stored<T>>(F{}(cast<Compute>(element), cast<Compute>(update)));
  }
};

using AssignRow = Row<Family::scatter, rules::kAny>;

// F is the functor of the op named `pairwise`.
template <class F>
struct CombineRow : FunctorRow<Family::scatter, F, rules::kAny> {
  constexpr CombineRow(int32_t op_number, const char* op_name, const char* pairwise_name)
      : FunctorRow<Family::scatter, F, rules::kAny>(op_number, op_name), pairwise(pairwise_name) {}

  const char* pairwise;
};

// The one op that does not read its target, and so needs only its elements' size.
constexpr int32_t kScatterAssign = 580;

struct CombiningScatterOps {
  static constexpr void each(auto&& row) {
    row(CombineRow<functors::Add>(581, "scatter_add", "add"));
    row(CombineRow<functors::Minimum>(582, "scatter_min", "minimum"));
    row(CombineRow<functors::Maximum>(583, "scatter_max", "maximum"));
  }
};

struct ScatterOps {
  static constexpr void each(auto&& row) {
    row(AssignRow(kScatterAssign, "scatter_assign"));
    CombiningScatterOps::each(row);
  }
};

}  // namespace nd4j
