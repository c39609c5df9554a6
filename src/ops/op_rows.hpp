// The rows of the op table. `src` builds the run-time table from them, and each backend its
// kernels. A released op keeps its number and its name for ever.
#pragma once

#include "ops/arithmetic.hpp"
#include "ops/logic.hpp"
#include "ops/op.hpp"
#include "ops/reducers.hpp"
#include "ops/transforms.hpp"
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

template <Family kFamily, template <class> class R, TypeRule kRule>
struct ReducerRow : Row<kFamily, kRule> {
  using Row<kFamily, kRule>::Row;
  template <class T>
  using Reducer = R<T>;
};

template <class F, TypeRule kRule>
using Pairwise = FunctorRow<Family::pairwise, F, kRule>;
template <class F, TypeRule kRule>
using Transform = FunctorRow<Family::transform, F, kRule>;
template <template <class> class R, TypeRule kRule>
using Reduce = ReducerRow<Family::reduce, R, kRule>;
template <template <class> class R>
using IndexReduce = ReducerRow<Family::index_reduce, R, rules::kPosition>;

constexpr void for_each_op(auto&& row) {
  using namespace functors;
  using namespace rules;

  row(Pairwise<Add, kAny>(1, "add"));
  row(Pairwise<Subtract, kNumbers>(2, "subtract"));
  row(Pairwise<Multiply, kAny>(3, "multiply"));
  row(Pairwise<Divide, kQuotient>(4, "divide"));
  row(Pairwise<FloorDivide, kBoolAsInt8>(5, "floor_divide"));
  row(Pairwise<Remainder, kBoolAsInt8>(6, "remainder"));
  row(Pairwise<Power, kBoolAsInt8>(7, "pow"));
  row(Pairwise<Minimum, kAny>(8, "minimum"));
  row(Pairwise<Maximum, kAny>(9, "maximum"));
  row(Pairwise<Equal, kPredicate>(10, "equal"));
  row(Pairwise<NotEqual, kPredicate>(11, "not_equal"));
  row(Pairwise<Less, kPredicate>(12, "less"));
  row(Pairwise<LessEqual, kPredicate>(13, "less_equal"));
  row(Pairwise<Greater, kPredicate>(14, "greater"));
  row(Pairwise<GreaterEqual, kPredicate>(15, "greater_equal"));
  row(Pairwise<And, kLogical>(16, "logical_and"));
  row(Pairwise<Or, kLogical>(17, "logical_or"));
  row(Pairwise<Xor, kLogical>(18, "logical_xor"));
  row(Pairwise<And, kBitwise>(19, "bitwise_and"));
  row(Pairwise<Or, kBitwise>(20, "bitwise_or"));
  row(Pairwise<Xor, kBitwise>(21, "bitwise_xor"));
  row(Pairwise<ShiftLeft, kShift>(22, "bitwise_left_shift"));
  row(Pairwise<ShiftRight, kShift>(23, "bitwise_right_shift"));

  row(Transform<Negative, kNumbers>(100, "negative"));
  row(Transform<Positive, kNumbers>(101, "positive"));
  row(Transform<Abs, kAny>(102, "abs"));
  row(Transform<Sign, kNumbers>(103, "sign"));
  row(Transform<Square, kBoolAsInt8>(104, "square"));
  row(Transform<Sqrt, kFloats>(105, "sqrt"));
  row(Transform<Exp, kFloats>(106, "exp"));
  row(Transform<Log, kFloats>(107, "log"));
  row(Transform<Sin, kFloats>(108, "sin"));
  row(Transform<Cos, kFloats>(109, "cos"));
  row(Transform<Tanh, kFloats>(110, "tanh"));
  row(Transform<Sigmoid, kFloats>(111, "sigmoid"));
  row(Transform<Floor, kAny>(112, "floor"));
  row(Transform<Ceil, kAny>(113, "ceil"));
  row(Transform<Trunc, kAny>(114, "trunc"));
  row(Transform<Round, kBoolAsFloat>(115, "round"));
  row(Transform<IsNan, kPredicate>(116, "isnan"));
  row(Transform<IsInf, kPredicate>(117, "isinf"));
  row(Transform<IsFinite, kPredicate>(118, "isfinite"));
  row(Transform<Invert, kLogical>(119, "logical_not"));
  row(Transform<Invert, kBitwise>(120, "bitwise_invert"));

  row(Reduce<Sum, kTotal>(300, "sum", {.takes_dtype = true}));
  row(Reduce<Product, kTotal>(301, "prod", {.takes_dtype = true}));
  row(Reduce<Mean, kQuotient>(302, "mean", {.takes_dtype = true}));
  row(Reduce<Min, kAny>(303, "min", {.needs_elements = true}));
  row(Reduce<Max, kAny>(304, "max", {.needs_elements = true}));
  row(Reduce<Max, kLogical>(305, "any"));
  row(Reduce<Min, kLogical>(306, "all"));

  row(IndexReduce<ArgMin>(350, "argmin", {.needs_elements = true}));
  row(IndexReduce<ArgMax>(351, "argmax", {.needs_elements = true}));
}

constexpr int kOpCount = [] {
  int count = 0;
  for_each_op([&](auto) { ++count; });
  return count;
}();

// Calls visit(index, row, T{}) for each op of a family and each type T that it computes in. `index`
// is the row's place in the table.
template <Family kFamily>
constexpr void for_each_kernel(auto&& visit) {
  int index = 0;
  for_each_op([&]<class R>(R row) {
    if constexpr (R::family == kFamily) {
      for_each_dtype([&]<class T>(DType, T zero) {
        if constexpr (computes_in(R::rule, dtype_of<T>)) visit(index, row, zero);
      });
    }
    ++index;
  });
}

}  // namespace nd4j
