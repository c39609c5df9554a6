// Pairwise ops have the numbers 1 to 99, and transforms 100 to 299.
#pragma once

#include "ops/arithmetic.hpp"
#include "ops/logic.hpp"
#include "ops/row.hpp"
#include "ops/transforms.hpp"

namespace nd4j {

template <class F, TypeRule kRule>
using Pairwise = FunctorRow<Family::pairwise, F, kRule>;
template <class F, TypeRule kRule>
using Transform = FunctorRow<Family::transform, F, kRule>;

struct PairwiseOps {
  static constexpr void each(auto&& row) {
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
  }
};

struct TransformOps {
  static constexpr void each(auto&& row) {
    using namespace functors;
    using namespace rules;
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
  }
};

}  // namespace nd4j
