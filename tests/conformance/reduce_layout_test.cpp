// Shapes at which a backend changes how it loads a reduction's elements or shares them out.
#include "catch2.hpp"
#include "harness/sampler.hpp"
#include "oracle/reduce.hpp"

namespace conformance {
namespace {

// Small whole numbers add up exactly, so one missed or taken twice shows, and they tie often.
Array digits(Sampler& draw, Dtype dtype, const Layout& layout) {
  return {dtype, layout, draw.integers(length_of(layout.shape), 1, 99)};
}

void require_sum_and_position(const Array& x, const Axes& axes) {
  for (const char* name : {"sum", "argmax"}) REQUIRE(agrees(reduce(name, x, along(axes))));
}

TEST_CASE("reductions keep to a window of padded rows, aligned or not", "[reduce]") {
  Sampler draw(1);
  const Layout padded = c_order({37, 136});
  for (const Dtype dtype : kOneDtypePerWidth) {
    const Array whole = digits(draw, dtype, padded);
    for (const int64_t first : {0, 1, 2, 4}) {
      for (const int64_t width : {4, 28, 32, 127, 128, 129, 130, 131}) {
        const Array x = whole.view(padded.sliced(1, first, width));
        for (const Axes& axes : {Axes{0}, {1}, {0, 1}}) require_sum_and_position(x, axes);
      }
    }
  }
}

TEST_CASE("reductions run along many rows of every length", "[reduce]") {
  Sampler draw(2);
  for (int64_t width = 1; width < 1100; width += 1 + width / 40) {
    require_sum_and_position(digits(draw, ND4J_FLOAT32, c_order({3000 / width + 9, width})), {1});
  }
}

TEST_CASE("large reductions take kept and reduced axes in any mixture", "[reduce]") {
  Sampler draw(3);
  for (const Shape& shape : {Shape{1201, 5, 3, 4}, {3, 4, 1301, 5}, {9, 11, 13, 68}}) {
    const Array x = digits(draw, ND4J_INT16, c_order(shape));
    for (const Axes& axes : {Axes{0, 2}, {1, 3}, {0, 3}, {0, 1, 3}, {0, 2, 3}}) {
      require_sum_and_position(x, axes);
    }
  }
}

TEST_CASE("long columns and rows that are cut up still give one result each", "[reduce]") {
  Sampler draw(4);
  for (const Shape& shape : {Shape{4099, 32}, {1031, 132}, {257, 1030}, {40001, 4}}) {
    for (const Layout& layout : {c_order(shape), f_order(shape)}) {
      require_sum_and_position(digits(draw, ND4J_FLOAT32, layout), {0});
    }
  }
}

TEST_CASE("extremes of signed and unsigned integers keep their sign in a wider output",
          "[reduce]") {
  for (const Dtype dtype : kDtypes) {
    if (is_float(dtype)) continue;
    const Array x(dtype, {traits(dtype).highest, 0, traits(dtype).lowest});
    for (const char* name : {"min", "max"}) {
      REQUIRE(agrees(reduce(name, x), Array::blank(ND4J_FLOAT64, c_order({}))));
    }
  }
}

TEST_CASE("reducing an axis of extent 1 gives each element's own result", "[reduce]") {
  for (const Dtype dtype : {ND4J_BOOL, ND4J_INT8, ND4J_INT64, ND4J_FLOAT16, ND4J_FLOAT64}) {
    const Values values = is_float(dtype) ? Values{-0.0L, 3, kInf, -2.5, kNan, 0, -kInf}
                                          : Values{traits(dtype).highest, 0, traits(dtype).lowest};
    const Array x(dtype, f_order({47, 1, 45}), values);
    for (const CoveredOp& op : reduce_ops()) {
      for (const bool keep : {false, true}) REQUIRE(agrees(reduce(op.name, x, {Axes{1}, keep})));
    }
    for (const double correction : {0.5, 1.0}) {
      REQUIRE(agrees(reduce("var", x, {.axes = Axes{1}, .correction = correction})));
    }
  }
}

TEST_CASE("reductions take an input that broadcasts along kept and reduced axes", "[reduce]") {
  Sampler draw(5);
  for (const Shape& shape : {Shape{1, 1, 1}, {1, 30, 1}, {7, 1, 11}, {1, 30, 11}}) {
    const Layout stored = c_order(shape);
    const Array x = Array(ND4J_FLOAT32, stored, draw.integers(length_of(shape), -2, 2))
                        .view(stored.broadcast_to({7, 30, 11}));
    for (const char* name : {"min", "max", "any", "all", "normmax", "sum", "argmax"}) {
      for (const Axes& axes : {Axes{0}, {1}, {0, 2}, {0, 1, 2}}) {
        REQUIRE(agrees(reduce(name, x, {axes, axes.size() == 2})));
      }
    }
  }
}

}  // namespace
}  // namespace conformance
