// Pairwise ops have the numbers 1 to 99, and transforms 100 to 299.
#pragma once

#include "ops/activations.hpp"
#include "ops/algebraic.hpp"
#include "ops/arithmetic.hpp"
#include "ops/exponential.hpp"
#include "ops/gaussian.hpp"
#include "ops/logarithms.hpp"
#include "ops/logic.hpp"
#include "ops/row.hpp"
#include "ops/transforms.hpp"
#include "ops/trigonometry.hpp"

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
    row(Pairwise<TruncateDivide, kBoolAsInt8>(24, "truncate_divide"));
    row(Pairwise<Fmod, kBoolAsInt8>(25, "fmod"));
    row(Pairwise<SquaredDifference, kNumbers>(26, "squared_difference"));
    row(Pairwise<CopySign, kFloats>(27, "copysign"));
    row(Pairwise<NextAfter, kFloats>(28, "nextafter"));
    row(Pairwise<Hypot, kFloats>(29, "hypot"));
    row(Pairwise<Atan2, kFloats>(30, "atan2"));
    row(Pairwise<LogAddExp, kFloats>(31, "logaddexp"));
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
    row(Transform<Logistic, kFloats>(111, "sigmoid"));
    row(Transform<Floor, kAny>(112, "floor"));
    row(Transform<Ceil, kAny>(113, "ceil"));
    row(Transform<Trunc, kAny>(114, "trunc"));
    row(Transform<Round, kBoolAsFloat>(115, "round"));
    row(Transform<IsNan, kPredicate>(116, "isnan"));
    row(Transform<IsInf, kPredicate>(117, "isinf"));
    row(Transform<IsFinite, kPredicate>(118, "isfinite"));
    row(Transform<Invert, kLogical>(119, "logical_not"));
    row(Transform<Invert, kBitwise>(120, "bitwise_invert"));
    row(Transform<SignBit, kFloatPredicate>(121, "signbit"));
    row(Transform<Reciprocal, kQuotient>(122, "reciprocal"));
    row(Transform<ReciprocalSqrt, kFloats>(123, "rsqrt"));
    row(Transform<Cube, kBoolAsInt8>(124, "cube"));
    row(Transform<Clip, kNumbers>(125, "clip", {.parameter_count = 2}));
    row(Transform<Expm1, kFloats>(126, "expm1"));
    row(Transform<Log1p, kFloats>(127, "log1p"));
    row(Transform<Log2, kFloats>(128, "log2"));
    row(Transform<Log10, kFloats>(129, "log10"));
    row(Transform<Tan, kFloats>(130, "tan"));
    row(Transform<Asin, kFloats>(131, "asin"));
    row(Transform<Acos, kFloats>(132, "acos"));
    row(Transform<Atan, kFloats>(133, "atan"));
    row(Transform<Sinh, kFloats>(134, "sinh"));
    row(Transform<Cosh, kFloats>(135, "cosh"));
    row(Transform<Asinh, kFloats>(136, "asinh"));
    row(Transform<Acosh, kFloats>(137, "acosh"));
    row(Transform<Atanh, kFloats>(138, "atanh"));
    row(Transform<Erf, kFloats>(139, "erf"));
    row(Transform<Erfc, kFloats>(140, "erfc"));
    row(Transform<Relu, kNumbers>(160, "relu"));
    row(Transform<ReluDerivative, kFloats>(161, "relu_derivative"));
    row(Transform<LeakyRelu, kFloats>(162, "leaky_relu", {.parameter_count = 1}));
    row(Transform<LeakyReluDerivative, kFloats>(163, "leaky_relu_derivative",
                                                {.parameter_count = 1}));
    row(Transform<Elu, kFloats>(164, "elu", {.parameter_count = 1}));
    row(Transform<EluDerivative, kFloats>(165, "elu_derivative", {.parameter_count = 1}));
    row(Transform<Selu, kFloats>(166, "selu"));
    row(Transform<SeluDerivative, kFloats>(167, "selu_derivative"));
    row(Transform<Gelu, kFloats>(168, "gelu"));
    row(Transform<GeluDerivative, kFloats>(169, "gelu_derivative"));
    row(Transform<Softplus, kFloats>(170, "softplus"));
    row(Transform<Logistic, kFloats>(171, "softplus_derivative"));
    row(Transform<Softsign, kFloats>(172, "softsign"));
    row(Transform<SoftsignDerivative, kFloats>(173, "softsign_derivative"));
    row(Transform<Swish, kFloats>(174, "swish"));
    row(Transform<SwishDerivative, kFloats>(175, "swish_derivative"));
    row(Transform<HardTanh, kFloats>(176, "hard_tanh"));
    row(Transform<HardTanhDerivative, kFloats>(177, "hard_tanh_derivative"));
    row(Transform<HardSigmoid, kFloats>(178, "hard_sigmoid"));
    row(Transform<HardSigmoidDerivative, kFloats>(179, "hard_sigmoid_derivative"));
  }
};

}  // namespace nd4j
