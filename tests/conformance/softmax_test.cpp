#include "oracle/softmax.hpp"

#include <nd4j/softmax.h>

#include <cmath>

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/elements.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/sizes.hpp"

namespace conformance {
namespace {

constexpr std::array kNames{"softmax", "log_softmax", "logsumexp"};
constexpr std::array kComputed{ND4J_FLOAT32, ND4J_FLOAT64};

bool any_dtype(Dtype /*dtype*/) { return true; }

const Covers kCovers({{kNames[0], ND4J_FAMILY_SOFTMAX, any_dtype},
                      {kNames[1], ND4J_FAMILY_SOFTMAX, any_dtype},
                      {kNames[2], ND4J_FAMILY_SOFTMAX, any_dtype}});

// Close enough together that every element shows in its line's sum.
Array logits(Sampler& draw, Dtype dtype, const Layout& layout) {
  return {dtype, layout, draw.uniform(std::min<int64_t>(length_of(layout.shape), 10007), 0, 4)};
}

Call along(const char* name, const Array& x, int32_t axis) { return softmax(name, x, Axes{axis}); }

TEST_CASE("softmax does not overflow", "[softmax]") {
  for (const Dtype dtype : kFloatDtypes) {
    const Array x(dtype, c_order({2, 2}), {2000, 2000, -2000, 0});
    CHECK(gives(along("softmax", x, 1), dtype, {0.5L, 0.5L, 0, 1}));
    const Array extremes(dtype, {traits(dtype).lowest, traits(dtype).highest});
    CHECK(gives(along("softmax", extremes, 0), dtype, {0, 1}));
    CHECK(gives(along("log_softmax", extremes, 0), dtype, {-kInf, 0}));
    CHECK(gives(along("logsumexp", extremes, 0), dtype, {traits(dtype).highest}));
  }
}

TEST_CASE("softmax ops take every dtype and output dtype", "[softmax]") {
  Sampler draw(1);
  for (const char* name : kNames) {
    for (const Dtype dtype : kDtypes) {
      for (const Dtype output : kDtypes) {
        const Call call = along(name, logits(draw, dtype, c_order({17, 52})), output % 2);
        REQUIRE(agrees(call, Array::blank(output, output_for(call).layout())));
      }
      REQUIRE(agrees(along(name, draw.array(dtype, c_order({5, 8})), 1)));
    }
  }
}

TEST_CASE("softmax ops handle every tail after whole vectors and segments", "[softmax]") {
  Sampler draw(2);
  for (const int64_t length : boundary_lengths(1 << 14)) {
    for (const char* name : kNames) {
      for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64, ND4J_BFLOAT16}) {
        const Call call = along(name, logits(draw, dtype, c_order({length})), 0);
        REQUIRE(agrees(call));
        if (name != kNames[2]) REQUIRE(agrees(call, call.inputs[0]));
      }
    }
  }
}

TEST_CASE("softmax ops run along and across matrices of any width, in place too", "[softmax]") {
  Sampler draw(3);
  for (const Shape& shape : boundary_matrices(6000)) {
    for (const int32_t axis : {0, 1}) {
      const Array x = logits(draw, draw.one_of(kFloatDtypes), c_order(shape));
      REQUIRE(agrees(along(draw.one_of(kNames), x, axis)));
      REQUIRE(agrees(along(kNames[draw.between(0, 1)], x, axis), x));
    }
  }
}

TEST_CASE("softmax ops are right on random shapes, views and axes", "[softmax]") {
  Sampler draw(4);
  for (int round = 0; round < 1000; ++round) {
    const Layout layout = draw.input_layout(draw.shape(round % 100 == 0 ? 60000 : 1500));
    const std::optional<Axes> axes =
        round % 8 == 0 ? std::nullopt : std::optional(draw.axes(layout.rank()));
    const Array x = logits(draw, draw.one_of(kDtypes), layout);
    const Call call = softmax(draw.one_of(kNames), x, axes, round % 3 == 0);
    REQUIRE(agrees(call, draw.output_layout(output_for(call).shape())));
  }
}

TEST_CASE("long and many lines have the same bits on any number of threads", "[softmax]") {
  struct Case {
    Dtype dtype;
    Shape shape;
    int32_t axis;
  };
  const std::vector<Case> cases{{ND4J_FLOAT32, {1, 70004}, 1}, {ND4J_FLOAT64, {4, 9001}, 1},
                                {ND4J_FLOAT32, {20001, 3}, 0}, {ND4J_FLOAT32, {20001, 3}, 1},
                                {ND4J_FLOAT64, {1100, 70}, 0}, {ND4J_FLOAT32, {2100, 19}, 0},
                                {ND4J_FLOAT64, {520, 257}, 0}, {ND4J_INT32, {33, 2100}, 1},
                                {ND4J_INT64, {70, 1030}, 0},   {ND4J_FLOAT16, {3, 1100, 9}, 1}};
  Sampler draw(5);
  for (const auto& [dtype, shape, axis] : cases) {
    const Array x = logits(draw, dtype, c_order(shape));
    for (const char* name : kNames) {
      REQUIRE(agrees(along(name, x, axis)));
      REQUIRE(same_on_any_threads(along(name, x, axis)));
    }
  }
  // On a GPU even the tallies of these lines' segments come in segments.
  REQUIRE(agrees(along("log_softmax", logits(draw, ND4J_FLOAT32, c_order({132000, 17})), 0)));
}

// Each case is planted in lines of -inf or of ordinary values, beside lines that must not notice.
TEST_CASE("infinities and NaN give SciPy's answers wherever they lie", "[softmax]") {
  const std::vector<Values> cases{{-kInf, -kInf}, {kInf, 1},     {kInf, kInf}, {kNan, 1},
                                  {kNan, kInf},   {-kInf, kNan}, {-kInf, 1000}};
  Sampler draw(6);
  for (const Shape& shape : {Shape{2, 3}, {19, 3}, {3, 77}, {19, 77}, {2, 8300}, {17, 1100}}) {
    const int64_t length = shape[1];
    for (const Values& planted : cases) {
      for (const bool masked : {false, true}) {
        Values values = draw.uniform(length_of(shape), -3, 3);
        const auto line = values.begin() + draw.between(0, shape[0] - 1) * length;
        if (masked) std::fill_n(line, length, -kInf);
        const int64_t place = draw.between(0, length - 1);
        line[place] = planted[0];
        line[(place + length / 2) % length] = planted[1];
        for (const Layout& layout : {c_order(shape), f_order(shape)}) {
          const Array x(draw.one_of(kComputed), layout, values);
          for (const char* name : kNames) {
            if (length < 100 || draw.between(0, 2) == 0) REQUIRE(agrees(along(name, x, 1)));
          }
        }
      }
    }
  }
}

TEST_CASE("the logarithms keep their digits when one element dominates", "[softmax]") {
  Sampler draw(7);
  for (const Dtype dtype : kComputed) {
    for (const Shape& shape : {Shape{1, 2}, {20, 5}, {20, 100}, {1, 20000}}) {
      Values values = draw.integers(length_of(shape), -70, -50);
      for (int64_t row = 0; row < shape[0]; ++row) {
        values[row * shape[1] + draw.between(0, shape[1] - 1)] = 0;
      }
      for (const char* name : kNames) {
        REQUIRE(agrees(along(name, Array(dtype, c_order(shape), values), 1)));
        REQUIRE(agrees(along(name, Array(dtype, f_order(shape), values), 1)));
      }
    }
  }
}

// With 0 as the peak, a share is the exponential itself and no gap is rounded.
TEST_CASE("tiny shares are within 4 ULP, down through the subnormals", "[softmax]") {
  Sampler draw(8);
  for (const Dtype dtype : kComputed) {
    Values values = draw.uniform(5000, dtype == ND4J_FLOAT32 ? -110 : -750, -60);
    values[0] = 0;
    const Array x(dtype, values);
    Call call = along("softmax", x, 0);
    call.oracle = [&] {
      Expected expected{dtype, x.shape()};
      for (const Value value : x.values()) {
        expected.values.push_back(std::exp(value));
        expected.slack.push_back(4 * ulp(dtype, expected.values.back()));
      }
      return expected;
    };
    REQUIRE(agrees(call));
  }
}

TEST_CASE("the error of a sum of exponentials does not grow with its length", "[softmax]") {
  for (const Dtype dtype : kComputed) {
    for (const Layout& layout : {c_order({4, 30000}), f_order({16, 8000})}) {
      const Array x(dtype, layout, {0, -0.1L, -0.1L, -0.1L, -0.1L, -0.1L, -0.1L});
      CHECK(agrees(along("softmax", x, 1)));
    }
  }
}

TEST_CASE("softmax ops read their input before an overlapping output is written", "[softmax]") {
  Sampler draw(9);
  const Layout square = c_order({70, 70});
  const Array x = logits(draw, ND4J_FLOAT32, square);
  CHECK(agrees(along("log_softmax", x, 1), x.transposed()));
  CHECK(agrees(along("softmax", x.view(square.sliced(0, 0, 69)), 0),
               x.view(square.sliced(0, 1, 69))));
  CHECK(agrees(along("logsumexp", x, 1), x.view(c_order({70}))));
  const Array cube = logits(draw, ND4J_FLOAT64, c_order({5, 6, 7}));
  CHECK(agrees(softmax("softmax", cube, Axes{0, 2}), cube));
}

TEST_CASE("softmax reaches elements more than 2^31 apart", "[softmax]") {
  constexpr int64_t kFar = (int64_t{1} << 31) + 64;
  void* memory = nullptr;
  must(nd4j_allocate(nullptr, kFar + 2, &memory));
  const std::unique_ptr<void, decltype(&nd4j_free)> owner(memory, nd4j_free);
  const std::array<int8_t, 4> values{0, -100, -100, 0};
  must(nd4j_upload(nullptr, memory, values.data(), 2));
  must(nd4j_upload(nullptr, static_cast<int8_t*>(memory) + kFar, &values[2], 2));
  const std::vector<int64_t> info = shape_info(ND4J_INT8, {{2, 2}, {kFar, 1}});
  for (const int32_t axis : {0, 1}) {
    const Array z = Array::blank(ND4J_FLOAT16, c_order({2, 2}));
    must(nd4j_exec_softmax(nullptr, op_number("softmax"), memory, info.data(), &axis, 1, nullptr,
                           z.data(), z.info()));
    CHECK(holds(z, {1, 0, 0, 1}));
  }
}

TEST_CASE("softmax ops take empty arrays, single elements and rank 32", "[softmax]") {
  Sampler draw(10);
  for (const Shape& shape : degenerate_shapes()) {
    const Array x = draw.array(ND4J_FLOAT32, f_order(shape));
    for (const char* name : kNames) {
      for (const Axes& axes : {Axes{}, {0}, {-1}}) REQUIRE(agrees(softmax(name, x, axes)));
      REQUIRE(agrees(softmax(name, x, std::nullopt, true)));
    }
  }
}

TEST_CASE("softmax ops refuse bad arguments and operands", "[softmax][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 3}), {1});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({2, 3}));
  CHECK(refuses(along("softmax", x, 2), z, ND4J_ERROR_AXIS));
  CHECK(refuses(softmax("softmax", x, Axes{1, -1}), z, ND4J_ERROR_VALUE));
  CHECK(refuses(along("logsumexp", x, 1), z, ND4J_ERROR_VALUE));
  const auto exec = [&](const char* name, int32_t count, const nd4j_softmax_options* options) {
    return nd4j_exec_softmax(nullptr, op_number(name), x.data(), x.info(), nullptr, count, options,
                             z.data(), z.info());
  };
  const nd4j_softmax_options unsized{};
  CHECK(refuses(z, ND4J_ERROR_VALUE, "size field", [&] { return exec("softmax", 0, &unsized); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "axes is null", [&] { return exec("softmax", 1, nullptr); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "negative", [&] { return exec("softmax", -2, nullptr); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "softmax family", [&] { return exec("sum", 0, nullptr); }));

  const int32_t op = op_number("softmax");
  CHECK(refuses_bad_operands("softmax", {x, z}, [&](const Operands& a) {
    return nd4j_exec_softmax(nullptr, op, a[0].data, a[0].info, nullptr, ND4J_ALL_AXES, nullptr,
                             a[1].data, a[1].info);
  }));
  CHECK(refuses_bad_inference("softmax", {x}, [&](const Operands& a, int64_t* info) {
    return nd4j_infer_softmax(nullptr, op, a[0].info, nullptr, ND4J_ALL_AXES, nullptr, info);
  }));
}

}  // namespace
}  // namespace conformance
