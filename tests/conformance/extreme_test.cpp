// Reductions whose result hangs on one element: the extremes, their positions, any and all.
#include "catch2.hpp"
#include "harness/sampler.hpp"
#include "harness/sizes.hpp"
#include "oracle/reduce.hpp"

namespace conformance {
namespace {

constexpr std::array kExtremes{"min", "max", "argmin", "argmax", "normmax", "argamax"};

// Row i meets `planted` first at position i, and so do most columns. Some meet it again, as a tie.
Array diagonal(Dtype dtype, int64_t side, Value background, Value planted) {
  Values values(side * side, background);
  for (int64_t i = 0; i < side; ++i) values[i * side + i] = planted;
  for (int64_t i = 0; i < side / 3; ++i) values[i * side + side - 1] = planted;
  return {dtype, c_order({side, side}), values};
}

void require_along_and_across(const std::string& name, const Array& x) {
  for (const int32_t axis : {0, 1}) REQUIRE(agrees(reduce(name, x, along({axis}))));
}

TEST_CASE("the deciding element is found at every position", "[reduce]") {
  for (const Dtype dtype : kDtypes) {
    for (const int64_t side : {3, 17, traits(dtype).bytes == 1 ? 300 : 135}) {
      const Array peaks = diagonal(dtype, side, 0, 1);
      const Array pits = diagonal(dtype, side, 1, 0);
      for (const char* name : {"max", "argmax", "any", "normmax", "argamax"})
        require_along_and_across(name, peaks);
      for (const char* name : {"min", "argmin", "all"}) require_along_and_across(name, pits);
    }
  }
}

TEST_CASE("the first NaN wins at every position, even against infinities", "[reduce]") {
  for (const Dtype dtype : kFloatDtypes) {
    for (const int64_t side : {3, 135}) {
      for (const Value background : {kInf, -kInf}) {
        const Array x = diagonal(dtype, side, background, background > 0 ? kNan : -kNan);
        for (const char* name : kExtremes) require_along_and_across(name, x);
      }
    }
  }
}

TEST_CASE("min and max put -0 below +0, and their positions take the two as equal", "[reduce]") {
  for (const Dtype dtype : kFloatDtypes) {
    for (const int64_t side : {3, 70}) {
      for (const Value zero : {0.0, -0.0}) {
        const Array x = diagonal(dtype, side, zero, -zero);
        for (const char* name : kExtremes) require_along_and_across(name, x);
      }
    }
  }
}

TEST_CASE("reductions are right on every pair of special values", "[reduce]") {
  for (const Dtype dtype : kDtypes) {
    Values pairs;
    for (const Value first : special_values(dtype)) {
      for (const Value second : special_values(dtype)) {
        pairs.push_back(first);
        pairs.push_back(second);
      }
    }
    const Shape shape{std::ssize(pairs) / 2, 2};
    for (const Layout& layout : {c_order(shape), f_order(shape)}) {
      const Array x(dtype, layout, pairs);
      for (const char* name : {"min", "max", "argmin", "argmax", "any", "all", "sum", "prod",
                               "norm1", "norm2", "normmax", "argamax", "count_nonzero"}) {
        REQUIRE(agrees(reduce(name, x, along({1}))));
      }
    }
  }
}

TEST_CASE("an array that holds only its dtype's limit has it as both extremes", "[reduce]") {
  for (const Dtype dtype : kDtypes) {
    for (const Value limit : {-kInf, kInf}) {
      const Array x(dtype, c_order({70, 70}), {limit});
      for (const char* name : kExtremes) require_along_and_across(name, x);
    }
  }
}

TEST_CASE("a position is right on both sides of every block and chunk edge", "[reduce]") {
  for (const Dtype dtype : kOneDtypePerWidth) {
    // One peak and a later tie, seen through windows that put the peak at each position in turn.
    constexpr int64_t kPeak = (1 << 18) + 1;
    Values values(kPeak + kThreadedLength, 1);
    values[kPeak] = values[kPeak + 20011] = dtype == ND4J_FLOAT64 ? kNan : 2;
    const Array x(dtype, values);
    for (const int64_t position : boundary_lengths()) {
      for (const int64_t length : {position + 1, kThreadedLength}) {
        const Array window = x.view(x.layout().sliced(0, kPeak - position, length));
        REQUIRE(gives(reduce("argmax", window), ND4J_INT64, {static_cast<Value>(position)}));
        REQUIRE(gives(reduce("max", window), dtype, {values[kPeak]}));
      }
    }
  }
}

TEST_CASE("the least integer has the largest magnitude", "[reduce]") {
  for (const Dtype dtype : {ND4J_INT8, ND4J_INT16, ND4J_INT32, ND4J_INT64}) {
    for (const int64_t side : {3, 135}) {
      const Array x = diagonal(dtype, side, traits(dtype).highest, traits(dtype).lowest);
      for (const char* name : {"argamax", "normmax", "norm1"}) require_along_and_across(name, x);
    }
  }
}

TEST_CASE("any and all stop no sooner than the deciding element", "[reduce]") {
  for (const Dtype dtype : {ND4J_BOOL, ND4J_FLOAT32}) {
    for (const bool any : {true, false}) {
      constexpr int64_t kDecider = 3 * 40000;
      Values values(2 * kDecider + 3, any ? 0 : 1);
      values[kDecider] = any ? 1 : 0;
      const Array x(dtype, values);
      for (const int64_t position : boundary_lengths(1 << 16)) {
        const Layout window = x.layout().sliced(0, kDecider - position, kDecider);
        REQUIRE(gives(reduce(any ? "any" : "all", x.view(window)), ND4J_BOOL, {values[kDecider]}));
      }
      // The first column is decided at once, the second in the last row and the third never.
      values[0] = values[2 * kDecider + 1] = values[kDecider];
      const Array columns(dtype, c_order({std::ssize(values) / 3, 3}), values);
      REQUIRE(agrees(reduce(any ? "any" : "all", columns, along({0}))));
    }
  }
}

TEST_CASE("a position across rows may be larger than the dtype can count", "[reduce]") {
  const Values rows{0, 255, 256, 32768, 65535, 65536, 70000};
  for (const Dtype dtype : {ND4J_BOOL, ND4J_INT8, ND4J_UINT16, ND4J_FLOAT16, ND4J_FLOAT32}) {
    Values values(70001 * rows.size());
    for (size_t column = 0; column < rows.size(); ++column) {
      values[static_cast<size_t>(rows[column]) * rows.size() + column] = 1;
    }
    const Array x(dtype, c_order({70001, std::ssize(rows)}), values);
    REQUIRE(gives(reduce("argmax", x, along({0})), ND4J_INT64, rows));
  }
}

TEST_CASE("ties go to the first position in C order, in any layout and axis order", "[reduce]") {
  Sampler draw(1);
  for (const Shape& shape : {Shape{5, 6, 70}, Shape{70, 31, 67}}) {
    for (const Layout& layout : input_layouts(shape)) {
      const Array x(ND4J_FLOAT32, layout, draw.integers(length_of(shape), 0, 40));
      REQUIRE(agrees(reduce("argmax", x)));
      REQUIRE(agrees(reduce("argmin", x, along({2, 0}))));
    }
  }
}

}  // namespace
}  // namespace conformance
