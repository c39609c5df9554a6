#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"
#include "oracle/promotion.hpp"
#include "oracle/random.hpp"

namespace conformance {
namespace {

constexpr State kState{0x0f1e2d3c4b5a6978, 0x1122334455667788};
constexpr std::array kForms{"dropout", "inverted_dropout", "alpha_dropout",
                            "legacy_inverted_dropout"};

const Covers kCovers({{kForms[0], ND4J_FAMILY_RANDOM, is_float, 1},
                      {kForms[1], ND4J_FAMILY_RANDOM, is_float, 1},
                      {kForms[2], ND4J_FAMILY_RANDOM, is_float, 1},
                      {kForms[3], ND4J_FAMILY_TRANSFORM, is_float, 1}});

TEST_CASE("each dropout follows its definition on floats, and refuses the rest", "[dropout]") {
  Sampler sampler(1);
  for (const char* name : kForms) {
    for (const Dtype dtype : kDtypes) {
      const Array x = sampler.array(dtype, 1001);
      REQUIRE(agrees(drop(name, kState, x, 0.8)));
      REQUIRE(agrees(drop(name, kState, x, 0.05), x));
    }
    const Array x = sampler.array(ND4J_FLOAT16, 100);
    for (const Dtype output : {ND4J_FLOAT64, ND4J_BFLOAT16, ND4J_INT64}) {
      if (name == kForms[2] && is_float(output)) continue;  // its slack is for one rounding
      REQUIRE(agrees(drop(name, kState, x, 0.7), Array::blank(output, c_order({100}))));
    }
  }
}

TEST_CASE("dropout keeps all at 1 and none at 0, and refuses any other excess", "[dropout]") {
  const Array x(ND4J_FLOAT32, {1, 2, 3});
  for (const char* name : kForms) {
    REQUIRE(gives(drop(name, kState, x, 1), ND4J_FLOAT32, {1, 2, 3}));
    REQUIRE(gives(drop(name, kState, x, 0), ND4J_FLOAT32, {0, 0, 0}));
    for (const double keep : Values{1.5, -0.1, kNan}) {
      REQUIRE(refuses(drop(name, kState, x, keep), x, ND4J_ERROR_VALUE));
      REQUIRE(state_of(nullptr) == kState);
    }
  }
}

TEST_CASE("a dropped NaN or infinity gives 0, and a kept zero has its sign", "[dropout]") {
  for (const Dtype dtype : kFloatDtypes) {
    const Array x(dtype, c_order({400}), {kNan, kInf, -kInf, -0.0L, traits(dtype).highest});
    for (const char* name : {"dropout", "inverted_dropout", "legacy_inverted_dropout"}) {
      REQUIRE(agrees(drop(name, kState, x, 0.5)));
    }
    REQUIRE(agrees(drop("alpha_dropout", kState, Array(dtype, c_order({50}), {kNan}), 0.5)));
  }
}

TEST_CASE("dropout is right on both sides of every size threshold", "[dropout]") {
  Sampler sampler(2);
  for (const int64_t length : boundary_lengths(1 << 14)) {
    const Array x = sampler.array(sampler.one_of(kFloatDtypes), length);
    REQUIRE(agrees(drop(sampler.one_of(kForms), {sampler.bits(), sampler.bits()}, x, 0.6), x));
  }
}

TEST_CASE("dropout settles in place an element whose first 16 bits tie", "[dropout]") {
  Sampler sampler(3);
  for (const int64_t at : {0, 9, 767, 768, 999}) {
    for (const double beyond : {0.001, 0.999}) {
      const Array x = sampler.array(at % 2 == 0 ? ND4J_FLOAT32 : ND4J_FLOAT64, 1000);
      const double keep = (static_cast<double>(random_word(kState, 16, at)) + beyond) / 65536;
      REQUIRE(agrees(drop("inverted_dropout", kState, x, keep), x));
    }
  }
}

TEST_CASE("a dropout's mask follows logical order in any layout", "[dropout]") {
  Sampler sampler(4);
  std::vector<Shape> shapes = degenerate_shapes();
  shapes.insert(shapes.end(), {{2, 5, 19}, {90, 2, 3}, {67, 71}});
  for (const Shape& shape : shapes) {
    for (const Layout& layout : input_layouts(shape)) {
      const Array x = sampler.array(sampler.one_of(kFloatDtypes), layout);
      REQUIRE(agrees(drop(sampler.one_of(kForms), kState, x, 0.5), sampler.output_layout(shape)));
    }
    for (const Layout& layout : output_layouts(shape)) {
      const Array x = sampler.array(ND4J_FLOAT32, layout);
      REQUIRE(agrees(drop("inverted_dropout", kState, x, 0.5), x));
    }
  }
}

TEST_CASE("dropout reads an overlapping input first", "[dropout][overlap]") {
  const Array x(ND4J_FLOAT32, c_order({70, 70}), counting(4900));
  REQUIRE(agrees(drop("inverted_dropout", kState, x.transposed(), 0.5), x));
  const Layout& all = x.layout();
  REQUIRE(agrees(drop("legacy_inverted_dropout", kState, x.view(all.sliced(0, 0, 69)), 0.5),
                 x.view(all.sliced(0, 1, 69))));
}

TEST_CASE("two dropouts after seeding differ, and repeat on 1, 2 and 7 threads", "[dropout]") {
  const Array x(ND4J_FLOAT32, c_order({kThreadedLength}), {1, 2, 3});
  const Call first = drop("legacy_inverted_dropout", {7, 0}, x, 0.8);
  const Call second = drop("inverted_dropout", {7, 1}, x, 0.8);
  const std::array wanted{first.oracle(), second.oracle()};
  REQUIRE((wanted[0].values != wanted[1].values));
  const nd4j_scalar keep = weak_float(0.8);
  for (const int32_t count : {1, 2, 7}) {
    const ScopedThreads threads(count);
    set_state(nullptr, {7, 0});
    for (const Expected& expected : wanted) {
      const Array z = output_for(first);
      REQUIRE(writes(z, expected, [&] {
        return nd4j_exec_transform(nullptr, op_number(first.name), x.data(), x.info(), &keep, 1,
                                   z.data(), z.info());
      }));
    }
  }
}

TEST_CASE("an input of the wrong shape, or for a distribution, is refused",
          "[dropout][bad_input]") {
  const Array x(ND4J_FLOAT32, {1, 2, 3});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({4}));
  REQUIRE(refuses(drop("dropout", kState, x, 0.5), z, ND4J_ERROR_VALUE));
  const Call call = drop("exponential", kState, x, 0.5);
  REQUIRE(refuses(call, x, ND4J_ERROR_VALUE));
  REQUIRE(state_of(nullptr) == kState);
  std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH> info{};
  REQUIRE(refuses(ND4J_ERROR_VALUE, "takes no input", [&] { return call.infer(info.data()); }));
}

}  // namespace
}  // namespace conformance
