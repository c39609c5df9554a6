#include "oracle/transform.hpp"

#include <stdexcept>

#include "oracle/accuracy.hpp"
#include "oracle/pairwise_formulas.hpp"
#include "oracle/promotion.hpp"
#include "oracle/transform_formulas.hpp"

namespace conformance {
namespace {

using Formula = TransformFormula;
using Parameters = std::vector<nd4j_scalar>;
using enum TransformTyping;

const Formula& formula_named(const std::string& name) {
  for (const Formula& formula : transform_formulas()) {
    if (name == formula.name) return formula;
  }
  throw std::out_of_range("no transform formula for " + name);
}

std::optional<Dtype> result_dtype(TransformTyping typing, Dtype dtype) {
  if (typing == kPredicate) return ND4J_BOOL;
  if (typing == kFloat) return float_for(dtype);
  if (typing == kIntegersAsFloat64) return is_float(dtype) ? dtype : ND4J_FLOAT64;
  if (typing == kNoFloat && is_float(dtype)) return std::nullopt;
  if (dtype != ND4J_BOOL) return dtype;
  if (typing == kNoBool) return std::nullopt;
  if (typing == kBoolAsInt8) return ND4J_INT8;
  return typing == kBoolAsFloat16 ? ND4J_FLOAT16 : ND4J_BOOL;
}

// For parameters that the op takes. A bound beyond an integer dtype's range is its limit.
Values converted(const Parameters& parameters, Dtype dtype) {
  Values values;
  for (const nd4j_scalar& scalar : parameters) values.push_back(round_to(dtype, value_of(scalar)));
  return values;
}

Value slack_of(const Formula& formula, Dtype dtype, Value x, Value exact) {
  if (formula.is_correctly_rounded) return rounding_slack(dtype, exact);
  return transcendental_slack(dtype, formula.magnitude == nullptr ? exact : formula.magnitude(x));
}

Expected expect(const Formula& formula, const Array& x, const Parameters& parameters) {
  const std::optional<Dtype> result = result_dtype(formula.typing, x.dtype());
  if (!result) return {.shape = x.shape(), .status = ND4J_ERROR_TYPE};
  const bool real = is_float(*result) || formula.integer == nullptr;
  const Values given = converted(parameters, *result);
  Expected expected{*result, x.shape(), values_with_signs(x, x.shape())};
  expected.slack.reserve(expected.values.size());
  for (Value& value : expected.values) {
    const Value input = is_float(*result) ? cast(value, x.dtype(), *result) : value;
    if (formula.parameter_count != 0) {
      value = formula.with_parameters(input, given);
    } else {
      value = real ? formula.real(input)
                   : wrap_to(*result, formula.integer(as_integer(input), *result));
    }
    expected.slack.push_back(slack_of(formula, *result, input, value));
  }
  return expected;
}

}  // namespace

std::vector<CoveredOp> transform_ops() {
  std::vector<CoveredOp> ops;
  ops.reserve(transform_formulas().size());
  for (const Formula& formula : transform_formulas()) {
    ops.push_back({formula.name, ND4J_FAMILY_TRANSFORM,
                   [&](Dtype dtype) { return result_dtype(formula.typing, dtype).has_value(); },
                   formula.parameter_count});
  }
  return ops;
}

Call transform(const std::string& name, const Array& x) {
  const std::array<Parameters, 3> by_count{{{}, {weak_float(0.3)}, {weak_int(-2), weak_int(3)}}};
  return transform(name, x, by_count.at(formula_named(name).parameter_count));
}

Call transform(const std::string& name, const Array& x, const Parameters& parameters) {
  const int32_t op = op_number(name);
  std::string details;
  for (const nd4j_scalar& parameter : parameters) details += describe(parameter) + " ";
  return {name,
          {x},
          details,
          [=] { return expect(formula_named(name), x, parameters); },
          [=](int64_t* info) { return nd4j_infer_transform(nullptr, op, x.info(), info); },
          [=](const Array& z) {
            return nd4j_exec_transform(nullptr, op, x.data(), x.info(), parameters.data(),
                                       static_cast<int32_t>(parameters.size()), z.data(), z.info());
          }};
}

}  // namespace conformance
