// The op table is written as lists of rows: structs whose each(row) calls `row` once for each op.
// `src` builds the run-time table from them, and each backend its kernels. A released op keeps its
// number and its name for ever.
#pragma once

#include "ops/op.hpp"
#include "ops/type_rule.hpp"

namespace nd4j {

template <Family kFamily, TypeRule kRule>
struct Row {
  static constexpr Family family = kFamily;
  static constexpr TypeRule rule = kRule;

  constexpr Row(int32_t op_number, const char* op_name, OpTraits op_traits = {})
      : number(op_number), name(op_name), traits(op_traits) {}

  int32_t number;
  const char* name;
  OpTraits traits;
};

template <Family kFamily, class F, TypeRule kRule>
struct FunctorRow : Row<kFamily, kRule> {
  using Row<kFamily, kRule>::Row;
  using Functor = F;
};

template <class List>
constexpr int kRowCount = [] {
  int count = 0;
  List::each([&](auto) { ++count; });
  return count;
}();

// Calls visit(index, row, T{}) for each row of a list and each type T that its op computes in.
template <class List>
constexpr void for_each_kernel(auto&& visit) {
  int index = 0;
  List::each([&]<class R>(R row) {
    for_each_dtype([&]<class T>(DType, T zero) {
      if constexpr (computes_in(R::rule, dtype_of<T>)) visit(index, row, zero);
    });
    ++index;
  });
}

// A backend's kernels for a list, by Op::index and compute type.
template <class List, class Kernels>
using KernelTable = std::array<PerDType<Kernels>, kRowCount<List>>;

}  // namespace nd4j
