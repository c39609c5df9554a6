// The transforms that take alpha or bounds.
#include <algorithm>

#include "catch2.hpp"
#include "harness/grid.hpp"
#include "harness/sampler.hpp"
#include "oracle/promotion.hpp"
#include "oracle/transform.hpp"

namespace conformance {
namespace {

constexpr std::array kWithAlpha{"leaky_relu", "leaky_relu_derivative", "elu", "elu_derivative"};

nd4j_scalar scalar_for(Dtype dtype, Value value) {
  return is_float(dtype) ? weak_float(value) : weak_int(value);
}

TEST_CASE("clip takes any two values of the dtype as its bounds", "[transform]") {
  for (const Dtype dtype : kDtypes) {
    if (dtype == ND4J_BOOL) continue;
    const Array x(dtype, special_values(dtype));
    for (const Value low : x.values()) {
      for (const Value high : x.values()) {
        REQUIRE(agrees(transform("clip", x, {scalar_for(dtype, low), scalar_for(dtype, high)})));
      }
    }
  }
}

TEST_CASE("clip is exact on 64-bit integers", "[transform]") {
  for (const auto& [dtype, top] : {std::pair{ND4J_INT64, 0x1p63L}, {ND4J_UINT64, 0x1p64L}}) {
    const Array x(dtype, {0, top - 4, top - 3, top - 1});
    CHECK(gives(transform("clip", x, {weak_int(top - 5), weak_int(top - 2)}), dtype,
                {top - 5, top - 4, top - 3, top - 2}));
  }
}

TEST_CASE("a bound beyond an integer dtype holds nothing back, or is refused", "[transform]") {
  const Array x(ND4J_UINT8, {0, 7, 255});
  const Array z = Array::blank(ND4J_UINT8, c_order({3}));
  const auto clip = [&](nd4j_scalar low, nd4j_scalar high) {
    return transform("clip", x, {low, high});
  };
  CHECK(gives(clip(weak_int(-1), weak_int(1e30)), ND4J_UINT8, {0, 7, 255}));
  CHECK(gives(clip(weak_float(-kInf), weak_float(kInf)), ND4J_UINT8, {0, 7, 255}));
  CHECK(gives(clip(weak_float(2), typed(ND4J_INT16, 256)), ND4J_UINT8, {2, 7, 255}));
  CHECK(refuses(clip(weak_int(256), weak_int(300)), z, ND4J_ERROR_OVERFLOW));
  CHECK(refuses(clip(weak_int(0), weak_int(-1)), z, ND4J_ERROR_OVERFLOW));
  CHECK(refuses(clip(weak_float(0.5), weak_int(9)), z, ND4J_ERROR_TYPE));
  CHECK(refuses(clip(weak_int(0), weak_float(kNan)), z, ND4J_ERROR_TYPE));
  CHECK(refuses(clip(weak_int(0), nd4j_scalar{}), z, ND4J_ERROR_VALUE));
}

TEST_CASE("alpha is rounded to the result's dtype, and must be finite there", "[transform]") {
  Sampler draw(1);
  for (const char* name : kWithAlpha) {
    for (const Dtype dtype : kDtypes) {
      const Array x = draw.array(dtype, 100);
      for (const nd4j_scalar& alpha : {weak_float(0.01), weak_int(-2), typed(ND4J_FLOAT64, 1.7)}) {
        REQUIRE(agrees(transform(name, x, {alpha})));
      }
    }
    const Array x(ND4J_FLOAT16, {1, -1});
    for (const Value alpha : {kNan, kInf, -1e5L}) {
      CHECK(refuses(transform(name, x, {weak_float(alpha)}),
                    Array::blank(ND4J_FLOAT16, c_order({2})), ND4J_ERROR_VALUE));
    }
  }
}

TEST_CASE("each call in a grid keeps its own parameters, however many there are", "[grid]") {
  for (const int calls : {3, 20}) {
    const Array x(ND4J_FLOAT32, counting(100));
    Values wanted = x.values();
    for (Value& value : wanted) value = std::clamp<Value>(value, calls, 50);
    {
      const ScopedGrid grid;
      for (int i = 1; i <= calls; ++i) {
        must(transform("clip", x, {weak_int(i), weak_int(49 + i)}).exec(x));
      }
    }
    CHECK(x.values() == wanted);
  }
}

}  // namespace
}  // namespace conformance
