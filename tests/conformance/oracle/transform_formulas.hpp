// What each transform computes from one element.
#pragma once

#include <span>

#include "harness/dtypes.hpp"

namespace conformance {

enum class TransformTyping : uint8_t {
  kAny,
  kNoBool,
  kNoFloat,
  kBoolAsInt8,
  kBoolAsFloat16,
  kFloat,
  kIntegersAsFloat64,
  kPredicate
};

struct TransformFormula {
  const char* name;
  TransformTyping typing;
  Value (*real)(Value x);
  // Before wrapping to the dtype. Null where `real` is exact on integers too.
  Int128 (*integer)(Int128 x, Dtype dtype) = nullptr;
  bool is_correctly_rounded = true;  // or else within 4 ULP
  // What those are ULP of, where terms cancel. Null for the result.
  Value (*magnitude)(Value x) = nullptr;
  int parameter_count = 0;
  Value (*with_parameters)(Value x, const Values& parameters) = nullptr;  // in place of `real`
};

std::span<const TransformFormula> transform_formulas();

}  // namespace conformance
