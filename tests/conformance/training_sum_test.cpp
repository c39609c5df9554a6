#include "catch2.hpp"
#include "harness/elements.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/sizes.hpp"
#include "oracle/training.hpp"

namespace conformance {
namespace {

using Arrays = std::vector<Array>;

// The slices of an array along its first axis.
Arrays slices_of(const Array& x) {
  const Layout& whole = x.layout();
  Layout slice{{whole.shape.begin() + 1, whole.shape.end()},
               {whole.strides.begin() + 1, whole.strides.end()},
               whole.offset};
  Arrays slices;
  for (int64_t i = 0; i < whole.shape[0]; ++i, slice.offset += whole.strides[0]) {
    slices.push_back(x.view(slice));
  }
  return slices;
}

// Each input ends with what z gets, cast to its own dtype.
void check_propagation(const Arrays& xs, const Array& z) {
  REQUIRE(writes(z, average(xs).oracle(), [&] { return propagate(xs, &z); }));
  for (const Array& x : xs) {
    Values values = z.values();
    for (Value& value : values) value = round_to(x.dtype(), value);
    REQUIRE(holds(x, values));
  }
}

TEST_CASE("many arrays are summed on random shapes, views and dtypes", "[training]") {
  Sampler draw(1);
  for (int round = 0; round < 400; ++round) {
    const Shape shape = draw.shape(round % 50 == 0 ? 20000 : 300);
    const Dtype dtype = draw.one_of(kDtypes);
    const Layout shared = draw.output_layout(shape);
    Arrays xs;
    for (int64_t left = draw.between(1, round % 4 == 0 ? 20 : 4); left > 0; --left) {
      xs.push_back(draw.array(round % 3 == 0 ? draw.one_of(kDtypes) : dtype,
                              round % 5 == 0   ? c_order(shape)
                              : round % 5 == 1 ? shared
                                               : draw.input_layout(shape)));
    }
    const Call call = round % 2 == 0 ? accumulate(xs) : average(xs);
    REQUIRE(agrees(call));
    REQUIRE(agrees(call, round % 5 == 1 ? shared : draw.output_layout(shape)));
    REQUIRE(agrees(call, Array::blank(draw.one_of(kDtypes), c_order(shape))));
  }
  for (const Shape& shape : degenerate_shapes()) {
    const Array x = draw.array(ND4J_FLOAT32, c_order(shape));
    REQUIRE(agrees(average({x, x, x})));
  }
}

TEST_CASE("sums are right on each side of a vector, a tile and a group", "[training]") {
  Sampler draw(2);
  for (const Dtype dtype : {ND4J_FLOAT16, ND4J_BFLOAT16, ND4J_FLOAT32, ND4J_FLOAT64, ND4J_INT64}) {
    for (const int64_t length : {1, 15, 16, 33, 1024, 1025}) {
      for (const int64_t count : {1, 2, 7, 8, 9, 16, 17}) {
        const Layout rows{{count, length}, {1032, 1}};
        REQUIRE(agrees(average(slices_of(draw.array(dtype, rows)))));
      }
    }
  }
}

TEST_CASE("long and transposed sums have the same bits on any threads", "[training]") {
  Sampler draw(3);
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    const Array x(dtype, c_order({(1 << 17) + 39}), draw.uniform(1009, -1, 1));
    Arrays xs;
    for (int i = 0; i < 10; ++i) xs.push_back(x.view(x.layout().sliced(0, 4 * i, (1 << 17) + 3)));
    CHECK(agrees(average(xs)));
    CHECK(same_on_any_threads(average(xs)));
    for (const Shape& shape : {Shape{150, 131}, {3, 5001}, {5001, 3}, {20, 31, 33}}) {
      const Array f = draw.array(dtype, f_order(shape));
      const Call call = accumulate({draw.array(dtype, c_order(shape)), f, f});
      CHECK(agrees(call));
      CHECK(same_on_any_threads(call));
    }
  }
}

TEST_CASE("thousands of inputs lose no accuracy", "[training]") {
  Sampler draw(4);
  for (const Dtype dtype : kFloatDtypes) {
    for (const auto& [count, length] : {std::pair{3001, 5}, {300, 600}}) {
      const Array x(dtype, c_order({length}), draw.uniform(length, 0.1, 0.2));
      const Arrays same(count, x);
      CHECK(agrees(accumulate(same)));
      CHECK(same_on_any_threads(accumulate(same)));
      if (dtype != ND4J_FLOAT64) CHECK(gives(average(same), dtype, x.values()));
    }
    CHECK(agrees(average(slices_of(draw.array(dtype, f_order({500, 3}))))));
  }
}

TEST_CASE("a sum keeps infinities and NaN, and an average does not overflow", "[training]") {
  for (const Dtype dtype : kFloatDtypes) {
    Arrays xs(20, Array(dtype, {1, 1, 1, 1}));
    xs[3] = Array(dtype, {kInf, kInf, kNan, 1});
    xs[17] = Array(dtype, {1, -kInf, 1, 1});
    CHECK(gives(accumulate(xs), dtype, {kInf, kNan, kNan, 20}));
    const Array largest(dtype, Values{traits(dtype).highest});
    if (dtype != ND4J_FLOAT64) CHECK(gives(average({largest, largest}), dtype, largest.values()));
  }
}

TEST_CASE("the average of two floats is rounded once", "[training]") {
  const Values specials = special_values(ND4J_FLOAT32);
  const Array y(ND4J_FLOAT32, specials);
  for (const Value x : specials) {
    Values means = specials;
    for (Value& mean : means) mean = round_to(ND4J_FLOAT32, (0 + x + mean) / 2);
    CHECK(gives(average({Array(ND4J_FLOAT32, y.layout(), {x}), y}), ND4J_FLOAT32, means));
  }
}

TEST_CASE("the output of a sum may be an input, or overlap one", "[training]") {
  Sampler draw(5);
  for (const int64_t count : {2, 40}) {
    const Arrays xs = slices_of(draw.array(ND4J_FLOAT32, c_order({count, 60, 60})));
    CHECK(agrees(accumulate(xs), xs.front()));
    CHECK(agrees(average(xs), xs.back()));
    CHECK(agrees(average(xs), xs.back().transposed()));
    Layout shifted = xs[0].layout();
    shifted.offset += 7;
    CHECK(agrees(accumulate(xs), xs[0].view(shifted)));
  }
  const Array total = draw.array(ND4J_FLOAT32, 3000);
  CHECK(agrees(accumulate({draw.array(ND4J_FLOAT16, 3000), total}), total));
}

TEST_CASE("an average propagates to every input", "[training]") {
  Sampler draw(6);
  for (int round = 0; round < 60; ++round) {
    const Shape shape = draw.shape(round % 10 == 0 ? 10000 : 300);
    const Dtype dtype = draw.one_of(kFloatDtypes);
    Arrays xs;
    for (int64_t left = draw.between(1, round % 4 == 0 ? 40 : 4); left > 0; --left) {
      xs.push_back(draw.array(round % 3 == 0 ? draw.one_of(kFloatDtypes) : dtype,
                              round % 2 == 1 ? c_order(shape) : draw.output_layout(shape)));
    }
    check_propagation(xs, output_for(average(xs)));
  }
  const Array a(ND4J_FLOAT32, {1, 2, 3, 4});
  const Array b(ND4J_FLOAT32, {4, 8, 0, 1});
  must(propagate({a, b, a}, nullptr));
  CHECK(holds(a, {2, 4, 2, 3}));
  CHECK(holds(b, {2, 4, 2, 3}));
  const Arrays columns = slices_of(draw.array(ND4J_FLOAT64, f_order({300, 4})));
  check_propagation(columns, output_for(average(columns)));
}

TEST_CASE("propagation refuses inputs that cannot all take the average", "[training]") {
  const Array x(ND4J_FLOAT32, counting(40));
  const auto part = [&](int64_t start, int64_t step = 1) {
    return x.view(x.layout().sliced(0, start, 4, step));
  };
  const auto refused = [&](const Arrays& xs, nd4j_status status, const char* mention) {
    return refuses(x, status, mention, [&] { return propagate(xs, nullptr); });
  };
  CHECK(refused({part(20), part(0), part(23)}, ND4J_ERROR_VALUE, "input 0 overlaps input 2"));
  CHECK(refused({part(0, 3), part(1, 3), part(2, 3), part(3, 3)}, ND4J_ERROR_VALUE,
                "input 0 overlaps input 3"));
  CHECK(refused({part(0), part(8, 0)}, ND4J_ERROR_VALUE, "input 1"));
  CHECK(refused({part(0), Array(ND4J_INT32, counting(4))}, ND4J_ERROR_TYPE, "input 1: int32"));
  const Array z = part(2);
  CHECK(refuses(x, ND4J_ERROR_VALUE, "overlaps z", [&] { return propagate({part(0)}, &z); }));
}

TEST_CASE("sums refuse bad lists, shapes and operands", "[training]") {
  const Array x(ND4J_FLOAT32, c_order({3, 4}), {1});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({3, 4}));
  const auto refused = [&](const Arrays& xs, const char* mention) {
    return refuses(z, ND4J_ERROR_VALUE, mention, [&] { return average(xs).exec(z); });
  };
  CHECK(refused({}, "at least one"));
  CHECK(refused({x, x, x.transposed()}, "input 2: shape (4,3) differs from input 0's (3,4)"));
  CHECK(refused({x.transposed()}, "the output has shape (3,4)"));
  const void* buffers[] = {x.data()};
  const int64_t* infos[] = {x.info()};
  const auto run = [&](const void* const* xs, const int64_t* const* x_infos, int64_t count) {
    return [=] { return nd4j_exec_accumulate(nullptr, xs, x_infos, count, z.data(), z.info()); };
  };
  CHECK(refuses(z, ND4J_ERROR_VALUE, "xs is null", run(nullptr, infos, 1)));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "x_infos is null", run(buffers, nullptr, 1)));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "negative", run(buffers, infos, -1)));
  CHECK(refuses_bad_operands("average", {x, x, z}, [](const Operands& given) {
    void* xs[] = {given[0].data, given[1].data};
    const int64_t* x_infos[] = {given[0].info, given[1].info};
    return nd4j_exec_average(nullptr, xs, x_infos, 2, nullptr, given[2].data, given[2].info);
  }));
  CHECK(refuses_bad_inference("accumulate", {x, x}, [](const Operands& given, int64_t* info) {
    const int64_t* x_infos[] = {given[0].info, given[1].info};
    return nd4j_infer_accumulate(nullptr, x_infos, 2, info);
  }));
}

}  // namespace
}  // namespace conformance
