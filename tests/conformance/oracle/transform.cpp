#include "oracle/transform.hpp"

#include <stdexcept>

#include "oracle/accuracy.hpp"
#include "oracle/pairwise_formulas.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

enum class Typing : uint8_t {
  kAny,
  kNoBool,
  kNoFloat,
  kBoolAsInt8,
  kBoolAsFloat16,
  kFloat,
  kPredicate
};

struct Formula {
  const char* name;
  Typing typing;
  Value (*real)(Value x);
  // Before wrapping to the dtype. Null where `real` is exact on integers too.
  Int128 (*integer)(Int128 x, Dtype dtype) = nullptr;
  Value (*slack)(Dtype dtype, Value exact) = rounding_slack;
};

Value sign(Value x) {
  if (x == 0) return 0;
  return std::isnan(x) ? x : std::copysign(1.0L, x);
}

Value truth(bool condition) { return condition ? 1 : 0; }

using enum Typing;

constexpr auto kFormulas = std::to_array<Formula>({
    {"negative", kNoBool, [](Value x) { return -x; }, [](Int128 x, Dtype) { return -x; }},
    {"positive", kNoBool, [](Value x) { return x; }},
    {"abs", kAny, [](Value x) { return std::fabs(x); },
     [](Int128 x, Dtype) { return x < 0 ? -x : x; }},
    {"sign", kNoBool, sign},
    {"square", kBoolAsInt8, [](Value x) { return x * x; },
     [](Int128 x, Dtype) { return wrapping_product(x, x); }},
    {"sqrt", kFloat, [](Value x) { return std::sqrt(x); }},
    {"exp", kFloat, [](Value x) { return std::exp(x); }, nullptr, transcendental_slack},
    {"log", kFloat, [](Value x) { return std::log(x); }, nullptr, transcendental_slack},
    {"sin", kFloat, [](Value x) { return std::sin(x); }, nullptr, transcendental_slack},
    {"cos", kFloat, [](Value x) { return std::cos(x); }, nullptr, transcendental_slack},
    {"tanh", kFloat, [](Value x) { return std::tanh(x); }, nullptr, transcendental_slack},
    {"sigmoid", kFloat, [](Value x) { return 1 / (1 + std::exp(-x)); }, nullptr,
     transcendental_slack},
    {"floor", kAny, [](Value x) { return std::floor(x); }},
    {"ceil", kAny, [](Value x) { return std::ceil(x); }},
    {"trunc", kAny, [](Value x) { return std::trunc(x); }},
    {"round", kBoolAsFloat16, [](Value x) { return std::rint(x); }},
    {"isnan", kPredicate, [](Value x) { return truth(std::isnan(x)); }},
    {"isinf", kPredicate, [](Value x) { return truth(std::isinf(x)); }},
    {"isfinite", kPredicate, [](Value x) { return truth(std::isfinite(x)); }},
    {"logical_not", kPredicate, [](Value x) { return truth(x == 0); }},
    {"bitwise_invert", kNoFloat, nullptr,
     [](Int128 x, Dtype dtype) { return dtype == ND4J_BOOL ? 1 - x : ~x; }},
});

const Formula& formula_named(const std::string& name) {
  for (const Formula& formula : kFormulas) {
    if (name == formula.name) return formula;
  }
  throw std::out_of_range("no transform formula for " + name);
}

std::optional<Dtype> result_dtype(Typing typing, Dtype dtype) {
  if (typing == kPredicate) return ND4J_BOOL;
  if (typing == kFloat) return float_for(dtype);
  if (typing == kNoFloat && is_float(dtype)) return std::nullopt;
  if (dtype != ND4J_BOOL) return dtype;
  if (typing == kNoBool) return std::nullopt;
  if (typing == kBoolAsInt8) return ND4J_INT8;
  return typing == kBoolAsFloat16 ? ND4J_FLOAT16 : ND4J_BOOL;
}

Expected expect(const Formula& formula, const Array& x) {
  const std::optional<Dtype> result = result_dtype(formula.typing, x.dtype());
  if (!result) return {.shape = x.shape(), .status = ND4J_ERROR_TYPE};
  const bool real = is_float(*result) || formula.integer == nullptr;
  Expected expected{*result, x.shape(), x.values()};
  expected.slack.reserve(expected.values.size());
  for (Value& value : expected.values) {
    if (formula.typing == kFloat) value = cast(value, x.dtype(), *result);
    value =
        real ? formula.real(value) : wrap_to(*result, formula.integer(as_integer(value), *result));
    expected.slack.push_back(formula.slack(*result, value));
  }
  return expected;
}

}  // namespace

std::vector<CoveredOp> transform_ops() {
  std::vector<CoveredOp> ops;
  ops.reserve(kFormulas.size());
  for (const Formula& formula : kFormulas) {
    ops.push_back({formula.name, ND4J_FAMILY_TRANSFORM,
                   [&](Dtype dtype) { return result_dtype(formula.typing, dtype).has_value(); }});
  }
  return ops;
}

Call transform(const std::string& name, const Array& x) {
  const int32_t op = op_number(name);
  return {name,
          {x},
          "",
          [=] { return expect(formula_named(name), x); },
          [=](int64_t* info) { return nd4j_infer_transform(nullptr, op, x.info(), info); },
          [=](const Array& z) {
            return nd4j_exec_transform(nullptr, op, x.data(), x.info(), nullptr, 0, z.data(),
                                       z.info());
          }};
}

}  // namespace conformance
