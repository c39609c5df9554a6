// Reductions have the numbers 300 to 349, and index reductions 350 to 399.
#pragma once

#include "ops/moments.hpp"
#include "ops/norms.hpp"
#include "ops/reducers.hpp"
#include "ops/row.hpp"

namespace nd4j {

template <Family kFamily, template <class> class R, TypeRule kRule>
struct ReducerRow : Row<kFamily, kRule> {
  using Row<kFamily, kRule>::Row;
  template <class T>
  using Reducer = R<T>;
};

template <template <class> class R, TypeRule kRule>
using Reduce = ReducerRow<Family::reduce, R, kRule>;
template <template <class> class R>
using IndexReduce = ReducerRow<Family::index_reduce, R, rules::kPosition>;

struct ReduceOps {
  static constexpr void each(auto&& row) {
    using namespace functors;
    using namespace rules;
    row(Reduce<Sum, kTotal>(300, "sum", {.takes_dtype = true}));
    row(Reduce<Product, kWide>(301, "prod", {.takes_dtype = true}));
    row(Reduce<Mean, kQuotient>(302, "mean", {.takes_dtype = true}));
    row(Reduce<Min, kAny>(303, "min", {.needs_elements = true}));
    row(Reduce<Max, kAny>(304, "max", {.needs_elements = true}));
    row(Reduce<Max, kLogical>(305, "any"));
    row(Reduce<Min, kLogical>(306, "all"));
    row(Reduce<Norm1, kQuotient>(307, "norm1"));
    row(Reduce<Norm2, kQuotient>(308, "norm2"));
    row(Reduce<NormMax, kQuotient>(309, "normmax"));
    row(Reduce<Sum, kCount>(310, "count_nonzero"));
    constexpr OpTraits kSpread{.takes_dtype = true, .takes_correction = true};
    row(Reduce<Variance, kQuotient>(311, "var", kSpread));
    row(Reduce<StandardDeviation, kQuotient>(312, "std", kSpread));

    row(IndexReduce<ArgMin>(350, "argmin", {.needs_elements = true}));
    row(IndexReduce<ArgMax>(351, "argmax", {.needs_elements = true}));
    row(IndexReduce<ArgAmax>(352, "argamax", {.needs_elements = true}));
  }
};

}  // namespace nd4j
