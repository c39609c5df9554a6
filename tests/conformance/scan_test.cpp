#include "oracle/scan.hpp"

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/sizes.hpp"

namespace conformance {
namespace {

constexpr std::array kNames{"cumsum", "cumprod"};
const Covers kCovers({{kNames[0], ND4J_FAMILY_SCAN, [](Dtype) { return true; }},
                      {kNames[1], ND4J_FAMILY_SCAN, [](Dtype) { return true; }}});

// Factors are odd or near 1 in size, so that a product depends on every one of them.
Array input_for(const std::string& name, Sampler& draw, Dtype dtype, const Layout& layout) {
  if (name == "cumsum" || dtype == ND4J_BOOL) return draw.array(dtype, layout);
  Values values = draw.integers(length_of(layout.shape), 0, 60);
  for (Value& value : values) {
    const Value sign = draw.between(0, 1) == 0 ? 1 : -1;
    value = is_float(dtype) ? sign * (1 + (value - 30) / 65536) : 2 * value + 1;
  }
  return {dtype, layout, values};
}

Scanning any_form(Sampler& draw, int32_t axis) {
  return {axis, static_cast<int32_t>(draw.between(0, 2)), draw.between(0, 1) == 0};
}

TEST_CASE("each mode of a scan gives what the header shows", "[scan]") {
  const Array x(ND4J_INT8, {1, 2, 3});
  CHECK(gives(scan("cumsum", x), ND4J_INT64, {1, 3, 6}));
  CHECK(gives(scan("cumsum", x, {0, ND4J_SCAN_EXCLUSIVE}), ND4J_INT64, {0, 1, 3}));
  CHECK(gives(scan("cumsum", x, {0, ND4J_SCAN_WITH_INITIAL}), ND4J_INT64, {0, 1, 3, 6}));
  CHECK(gives(scan("cumsum", x, {.reverse = true}), ND4J_INT64, {6, 5, 3}));
  CHECK(gives(scan("cumprod", x, {0, ND4J_SCAN_WITH_INITIAL, true}), ND4J_INT64, {6, 6, 3, 1}));
}

TEST_CASE("scans are right for every dtype, dtype option and output dtype", "[scan]") {
  Sampler draw(1);
  for (const char* name : kNames) {
    for (const Dtype dtype : kDtypes) {
      const Array x = input_for(name, draw, dtype, c_order({9, 67}));
      const Array small(dtype, c_order({9, 4}), draw.uniform(36, -3, 3));
      for (const Dtype other : kDtypes) {
        REQUIRE(agrees(scan(name, x, {other % 2}), Array::blank(other, c_order({9, 67}))));
        REQUIRE(agrees(scan(name, small, {.axis = dtype % 2, .dtype = other})));
      }
    }
  }
}

TEST_CASE("scans handle every tail after whole vectors and segments", "[scan]") {
  Sampler draw(2);
  for (const char* name : kNames) {
    for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64, ND4J_INT64}) {
      for (const int64_t length : boundary_lengths(1 << 13)) {
        REQUIRE(agrees(scan(name, input_for(name, draw, dtype, c_order({length})))));
      }
    }
  }
}

TEST_CASE("scans run along and across matrices of any width, in place too", "[scan]") {
  Sampler draw(3);
  for (const Shape& shape : boundary_matrices(6000)) {
    for (const int32_t axis : {0, 1}) {
      const char* name = draw.one_of(kNames);
      const Dtype dtype = draw.one_of(std::array{ND4J_FLOAT32, ND4J_FLOAT64, ND4J_UINT64});
      const Array x = input_for(name, draw, dtype, c_order(shape));
      REQUIRE(agrees(scan(name, x, any_form(draw, axis))));
      REQUIRE(agrees(scan(name, x, {axis, static_cast<int32_t>(draw.between(0, 1))}), x));
    }
  }
}

TEST_CASE("scans are right on random shapes, views and forms", "[scan]") {
  Sampler draw(4);
  for (int round = 0; round < 1500; ++round) {
    const char* name = draw.one_of(kNames);
    const Layout layout = draw.input_layout(draw.shape(round % 150 == 0 ? 100000 : 2000));
    const bool flatten = layout.rank() == 0 || round % 4 == 0;
    Scanning how = any_form(draw, flatten ? 0 : draw.between(-layout.rank(), layout.rank() - 1));
    how.flatten = flatten;
    const Call call = scan(name, input_for(name, draw, draw.one_of(kDtypes), layout), how);
    REQUIRE(agrees(call, draw.output_layout(output_for(call).shape())));
  }
}

TEST_CASE("scans are right, with the same bits, on any number of threads", "[scan]") {
  Sampler draw(5);
  for (const Shape& shape : {Shape{150001, 1}, {40001, 3}, {2, 70001}, {1001, 100}, {5, 20011}}) {
    for (const char* name : kNames) {
      for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64, ND4J_INT32}) {
        const Array x = input_for(name, draw, dtype, c_order(shape));
        for (const int32_t axis : {0, 1}) REQUIRE(same_on_any_threads(scan(name, x, {axis})));
        REQUIRE(agrees(scan(name, x, any_form(draw, shape[0] > 2 ? 0 : 1))));
      }
    }
  }
}

TEST_CASE("threads share a scan down many columns, with the same bits", "[scan]") {
  Sampler draw(8);
  const auto check = [&](const char* name, Dtype dtype, const Shape& shape) {
    const Array x = input_for(name, draw, dtype, c_order(shape));
    REQUIRE(same_on_any_threads(scan(name, x, {0})));
    REQUIRE(agrees(scan(name, x, any_form(draw, 0))));
  };
  for (const char* name : kNames) {
    for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64, ND4J_INT32, ND4J_INT64}) {
      check(name, dtype, {7001, 5});
      check(name, dtype, {2003, 17});
    }
  }
  check("cumsum", ND4J_FLOAT64, {259, 1024});
  check("cumsum", ND4J_INT32, {600, 150});
}

TEST_CASE("the error of a running sum does not grow with its length", "[scan]") {
  const Array tenths(ND4J_FLOAT32, c_order({1000000}), {0.1L});
  CHECK(result_of(scan("cumsum", tenths)).values().back() == 100000);
  for (const Shape& shape : {Shape{kThreadedLength, 1}, {30000, 9}}) {
    CHECK(agrees(scan("cumsum", Array(ND4J_FLOAT64, c_order(shape), {0.1L}))));
  }
  CHECK(agrees(scan("cumsum", Array(ND4J_FLOAT64, c_order({9, 511}), {0.1L}), {1})));
}

// In each, a run of four gives another answer when its elements are combined in another order.
TEST_CASE("overflow, underflow and NaN fall where a sequential scan has them", "[scan]") {
  struct Case {
    const char* name;
    Values run;
    Values wanted;
  };
  const Value big = 0x1.8p1023L;
  const std::vector<Case> cases{{"cumsum", {-big, 0, big, big}, {-big, -big, 0, big}},
                                {"cumsum", {big, 0, big, -big}, {big, big, kInf, kInf}},
                                {"cumsum", {1, kInf, 1, -kInf}, {1, kInf, kInf, kNan}},
                                {"cumsum", {1, 1, kNan, 1}, {1, 2, kNan, kNan}},
                                {"cumprod", {0, 1, big, big}, {0, 0, 0, 0}},
                                {"cumprod", {0x1p-600L, 0x1p-600L, big, big}, {0x1p-600L, 0, 0, 0}},
                                {"cumprod", {big, 1, 4, 0x1p-1000L}, {big, big, kInf, kInf}},
                                {"cumprod", {-1, kInf, 2, 0}, {-1, -kInf, -kInf, kNan}}};
  for (const auto& [name, run, wanted] : cases) {
    for (const int64_t place : {0, 2046, 40000}) {
      Values values(70001, name == kNames[0] ? 0 : 1);
      Values expected = values;
      std::copy(run.begin(), run.end(), values.begin() + place);
      std::fill(std::copy(wanted.begin(), wanted.end(), expected.begin() + place), expected.end(),
                wanted.back());
      REQUIRE(gives(scan(name, Array(ND4J_FLOAT64, values)), ND4J_FLOAT64, expected));
    }
    // The same at each place in the blocks and the tail of rows that are scanned side by side.
    for (const int64_t place : {0, 1, 26, 27}) {
      Values values(31, name == kNames[0] ? 0 : 1);
      Values expected = values;
      std::copy(run.begin(), run.end(), values.begin() + place);
      std::fill(std::copy(wanted.begin(), wanted.end(), expected.begin() + place), expected.end(),
                wanted.back());
      const Array x(ND4J_FLOAT64, c_order({9, 31}), values);
      REQUIRE(gives(scan(name, x, {1}), ND4J_FLOAT64,
                    Array(ND4J_FLOAT64, c_order({9, 31}), expected).values()));
    }
    // The same down the last of eight columns, whose segments have 1,024 rows.
    for (const int64_t place : {1022, 3000}) {
      Values values(5000 * 8, name == kNames[0] ? 0 : 1);
      Values expected = values;
      for (int64_t row = place; row < 5000; ++row) {
        if (row < place + 4) values[row * 8 + 7] = run[row - place];
        expected[row * 8 + 7] = wanted[std::min<int64_t>(row - place, 3)];
      }
      const Call call = scan(name, Array(ND4J_FLOAT64, c_order({5000, 8}), values));
      REQUIRE(gives(call, ND4J_FLOAT64, expected));
      REQUIRE(same_on_any_threads(call));
    }
  }
  CHECK(gives(scan("cumsum", Array(ND4J_FLOAT32, Values(64, 0x1p127L))), ND4J_FLOAT32, [] {
    Values overflowed(64, kInf);
    overflowed[0] = 0x1p127L;
    return overflowed;
  }()));
  for (const Dtype dtype : kFloatDtypes) {
    CHECK(gives(scan("cumsum", Array(dtype, Values(5001, -0.0L))), dtype, Values(5001, -0.0L)));
    const Array zeros(dtype, c_order({9, 31}), {-0.0L});
    CHECK(gives(scan("cumsum", zeros, {1}), dtype, zeros.values()));
  }
}

TEST_CASE("a scan reads its input before an overlapping output is written", "[scan]") {
  Sampler draw(6);
  const Layout square = c_order({70, 70});
  const Array x = draw.array(ND4J_INT64, square);
  CHECK(agrees(scan("cumsum", x, {1}), x.transposed()));
  CHECK(agrees(scan("cumsum", x.view(square.sliced(0, 0, 69))), x.view(square.sliced(0, 1, 69))));
  CHECK(agrees(scan("cumsum", x.view(square.sliced(1, 1, 69)), {1, ND4J_SCAN_WITH_INITIAL}), x));
  CHECK(agrees(scan("cumsum", x.transposed(), {.flatten = true}), x.view(c_order({4900}))));
}

TEST_CASE("scans take empty arrays, single elements and rank 32", "[scan]") {
  Sampler draw(7);
  for (const Shape& shape : degenerate_shapes()) {
    for (const char* name : kNames) {
      const Array x = input_for(name, draw, ND4J_FLOAT32, f_order(shape));
      for (const int32_t mode : {0, 1, 2}) {
        for (const int32_t axis : {0, -1}) REQUIRE(agrees(scan(name, x, {axis, mode})));
        REQUIRE(agrees(scan(name, x, {.mode = mode, .flatten = true})));
      }
    }
  }
}

TEST_CASE("scans refuse bad arguments and operands", "[scan][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 3}), {1});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({2, 3}));
  CHECK(refuses(scan("cumsum", x, {2}), z, ND4J_ERROR_AXIS));
  CHECK(refuses(scan("cumsum", x, {.axis = 1, .flatten = true}), z, ND4J_ERROR_AXIS));
  CHECK(refuses(scan("cumsum", x, {0, 3}), z, ND4J_ERROR_VALUE));
  CHECK(refuses(scan("cumsum", x, {0, ND4J_SCAN_WITH_INITIAL}), z, ND4J_ERROR_VALUE));
  CHECK(refuses(scan("cumsum", x, {.dtype = 99}), z, ND4J_ERROR_TYPE));
  const auto exec = [&](const char* name, const nd4j_scan_options* options) {
    return nd4j_exec_scan(nullptr, op_number(name), x.data(), x.info(), 0, options, z.data(),
                          z.info());
  };
  const nd4j_scan_options unsized{};
  CHECK(refuses(z, ND4J_ERROR_VALUE, "size field", [&] { return exec("cumsum", &unsized); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "scan family", [&] { return exec("sum", nullptr); }));

  const int32_t op = op_number("cumsum");
  CHECK(refuses_bad_operands("cumsum", {x, z}, [&](const Operands& a) {
    return nd4j_exec_scan(nullptr, op, a[0].data, a[0].info, 0, nullptr, a[1].data, a[1].info);
  }));
  CHECK(refuses_bad_inference("cumsum", {x}, [&](const Operands& a, int64_t* info) {
    return nd4j_infer_scan(nullptr, op, a[0].info, 0, nullptr, info);
  }));
}

}  // namespace
}  // namespace conformance
