// Gathers and scatters by integer indices.
#include "oracle/indexing.hpp"

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"

namespace conformance {
namespace {

constexpr std::array kOps{"scatter_assign", "scatter_add", "scatter_min", "scatter_max"};
constexpr auto kAll = [](Dtype) { return true; };
const Covers kCovers({{kOps[0], ND4J_FAMILY_SCATTER, kAll},
                      {kOps[1], ND4J_FAMILY_SCATTER, kAll},
                      {kOps[2], ND4J_FAMILY_SCATTER, kAll},
                      {kOps[3], ND4J_FAMILY_SCATTER, kAll}});

constexpr std::array<Dtype, 8> kIndexDtypes{ND4J_INT8,  ND4J_INT16,  ND4J_INT32,  ND4J_INT64,
                                            ND4J_UINT8, ND4J_UINT16, ND4J_UINT32, ND4J_UINT64};

// In range unless the axis is empty, and of either sign where the dtype has both.
Array indices_for(Sampler& draw, int64_t extent, const Layout& layout, Dtype dtype = ND4J_INT64) {
  const int64_t low = traits(dtype).kind == Kind::kSigned ? -extent : 0;
  const int64_t high = std::max<int64_t>(extent - 1, 0);
  return {dtype, layout, draw.integers(length_of(layout.shape), low, high)};
}

Array any_indices(Sampler& draw, int64_t extent, const Shape& shape) {
  const Dtype dtype = draw.between(0, 1) == 0 ? ND4J_INT64 : draw.one_of(kIndexDtypes);
  return indices_for(draw, extent, draw.input_layout(shape), dtype);
}

Array any_updates(Sampler& draw, const Array& z, const Shape& chosen) {
  const Shape shape = draw.between(0, 2) == 0 ? draw.broadcast_source(chosen) : chosen;
  return draw.array(z.dtype(), draw.input_layout(shape));
}

// Inference sees no index, so it cannot refuse one.
Call executed(Call call) {
  call.infer = {};
  return call;
}

TEST_CASE("gathers and scatters give what the header shows", "[indexing]") {
  const Array x(ND4J_INT16, c_order({2, 3}), {10, 11, 12, 20, 21, 22});
  const Array rows(ND4J_INT8, {1, -2, 1});
  const Array cols(ND4J_UINT64, {2, 0, 2});
  CHECK(gives(gather(x, {cols}, -1), ND4J_INT16, {12, 10, 12, 22, 20, 22}));
  CHECK(gives(gather(x, {rows, cols}, 0), ND4J_INT16, {22, 10, 22}));
  CHECK(gives(pull_rows(x, {-1, 0}, 0), ND4J_INT16, {20, 21, 22, 10, 11, 12}));
  CHECK(gives(take_along_axis(x, Array(ND4J_INT32, c_order({2, 1}), {2, 1}), 1), ND4J_INT16,
              {12, 21}));
  must(scatter("scatter_add", x, {rows, cols}, 0, Array(ND4J_INT8, {1, 2, 3})).exec(x));
  CHECK(holds(x, {12, 11, 12, 20, 21, 26}));
  must(scatter("scatter_assign", x, {cols}, 1, Array(ND4J_FLOAT32, {1.5, 2.5, 3.5})).exec(x));
  CHECK(holds(x, {2, 11, 3, 2, 21, 3}));
}

TEST_CASE("a gather's result has its input's order of axes", "[indexing]") {
  const Array indices(ND4J_INT64, c_order({2, 5}), {0});
  const Array x(ND4J_FLOAT32, f_order({3, 4}), {0});
  CHECK(output_for(gather(x, {indices}, 0)).layout().strides == Shape{5, 1, 10});
  CHECK(output_for(gather(x.transposed(), {indices}, 0)).layout().strides == Shape{15, 3, 1});
}

TEST_CASE("gathers and scatters take every dtype, and cast", "[indexing]") {
  Sampler draw(1);
  for (const Dtype dtype : kDtypes) {
    const Array indices = indices_for(draw, 5, c_order({11}), draw.one_of(kIndexDtypes));
    for (const Dtype other : kDtypes) {
      const Array x = draw.array(dtype, c_order({5, 3}));
      REQUIRE(agrees(gather(x, {indices}, 0), Array::blank(other, c_order({11, 3}))));
      const Array updates = draw.array(other, c_order({11, 3}));
      REQUIRE(agrees(scatter(kOps[(dtype + other) % 2], x, {indices}, 0, updates), x));
    }
    // Each special value meets each other, as single elements and in whole rows.
    const Values special = special_values(dtype);
    const int64_t count = std::ssize(special);
    const Array each(ND4J_INT64, counting(count));
    for (const char* name : kOps) {
      for (const Layout& layout : {c_order({count, count}), f_order({count, count})}) {
        const Array z(dtype, layout, special);
        const Array updates = Array(dtype, f_order({count, count}), special).transposed();
        REQUIRE(agrees(scatter(name, z, {each}, 0, updates), z));
      }
    }
  }
}

TEST_CASE("rows of every length are gathered and scattered", "[indexing]") {
  Sampler draw(2);
  for (const int64_t length : boundary_lengths(1 << 13)) {
    for (const Dtype dtype : kOneDtypePerWidth) {
      const Array x = draw.array(dtype, c_order({4, length}));
      const int64_t count = length < 600 ? 13 : 3;
      const Array indices = indices_for(draw, 4, c_order({count}));
      REQUIRE(agrees(gather(x, {indices}, 0)));
      const Array updates = draw.array(dtype, c_order({count, length}));
      REQUIRE(agrees(scatter(kOps[draw.between(0, 1)], x, {indices}, 0, updates), x));
    }
  }
}

TEST_CASE("gathers and scatters are right on random shapes and views", "[indexing]") {
  Sampler draw(3);
  for (int round = 0; round < 900; ++round) {
    const Shape shape = draw.shape(round % 50 == 0 ? 3000 : 200);
    if (shape.empty()) continue;
    const int64_t rank = std::ssize(shape);
    const int64_t first = draw.between(0, rank - 1);
    const auto axis = static_cast<int32_t>(round % 2 == 0 ? first : first - rank);
    const Shape middle = draw.shape(30);
    std::vector<Array> indices{any_indices(draw, shape[first], middle)};
    for (int64_t i = first + 1; i < rank && draw.between(0, 1) == 0; ++i) {
      indices.push_back(any_indices(draw, shape[i], draw.broadcast_source(middle)));
    }
    const Dtype dtype = draw.one_of(kDtypes);
    const Call call = gather(draw.array(dtype, draw.input_layout(shape)), indices, axis);
    const Shape chosen = output_for(call).shape();
    const Layout layout = draw.output_layout(chosen);
    REQUIRE(agrees(call.oracle().status == ND4J_OK ? call : executed(call), layout));
    const Array z = draw.array(dtype, draw.output_layout(shape));
    REQUIRE(agrees(scatter(draw.one_of(kOps), z, indices, axis, any_updates(draw, z, chosen)), z));
  }
}

TEST_CASE("taking and scattering along an axis are right on random views", "[indexing]") {
  Sampler draw(4);
  for (int round = 0; round < 700; ++round) {
    Shape shape = draw.shape(round % 50 == 0 ? 3000 : 200);
    if (shape.empty()) continue;
    const auto axis = static_cast<int32_t>(draw.between(0, std::ssize(shape) - 1));
    Shape lines = shape;
    for (size_t i = 0; i < shape.size(); ++i) {
      if (draw.between(0, 3) == 0) (draw.between(0, 1) == 0 ? lines : shape)[i] = 1;
    }
    lines[axis] = draw.between(0, 12);
    const Array indices = any_indices(draw, shape[axis], lines);
    const Dtype dtype = draw.one_of(kDtypes);
    const Call call = take_along_axis(draw.array(dtype, draw.input_layout(shape)), indices, axis);
    const Shape chosen = output_for(call).shape();
    const Layout layout = draw.output_layout(chosen);
    REQUIRE(agrees(call.oracle().status == ND4J_OK ? call : executed(call), layout));
    const Array z = draw.array(dtype, draw.output_layout(shape));
    const Array updates = any_updates(draw, z, chosen);
    REQUIRE(agrees(scatter_along_axis(draw.one_of(kOps), z, indices, axis, updates), z));
  }
}

// The oracle rounds after each update, so only the logical order gives its bits.
TEST_CASE("repeated indices apply in logical order on any number of threads", "[indexing]") {
  Sampler draw(5);
  struct Case {
    Shape shape;
    int32_t axis;
    Shape middle;
  };
  for (const auto& [shape, axis, middle] : {Case{{50}, 0, {20011}},
                                            {{1}, 0, {4001, 3}},
                                            {{9, 3}, 0, {9001}},
                                            {{9, 17}, 0, {3001}},
                                            {{5, 700}, 0, {11, 7}},
                                            {{2, 17001}, 0, {2, 2}},
                                            {{70, 9}, 1, {301}},
                                            {{2001, 9}, 1, {17}},
                                            {{3, 2, 20}, 1, {300, 3}}}) {
    const Array indices = indices_for(draw, shape[axis], f_order(middle));
    const Array x = draw.array(ND4J_FLOAT32, c_order(shape));
    const Call reading = gather(x, {indices}, axis);
    const Array updates = draw.array(ND4J_FLOAT32, output_for(reading).layout());
    for (const int32_t count : {1, 7}) {
      const ScopedThreads threads(count);
      REQUIRE(agrees(reading));
      for (const char* name : {kOps[0], kOps[1]}) {
        REQUIRE(agrees(scatter(name, x, {indices}, axis, updates), x));
      }
    }
  }
  const ScopedThreads threads(3);
  const Array z = draw.array(ND4J_FLOAT64, c_order({30, 700}));
  const Array updates = draw.array(ND4J_FLOAT64, c_order({30, 700}));
  const Array indices = indices_for(draw, 30, c_order({30, 700}));
  for (const int32_t axis : {0, 1}) {
    REQUIRE(agrees(scatter_along_axis("scatter_add", z, indices, axis, updates), z));
  }
  REQUIRE(agrees(gather(z, {indices, indices_for(draw, 700, f_order({30, 700}))}, 0)));
  REQUIRE(agrees(scatter(kOps[0], z, {indices, indices}, 0, Array(ND4J_INT8, {3})), z));
}

TEST_CASE("rows are pulled from an output too large for the cache", "[indexing]") {
  const Array x = Sampler(6).array(ND4J_FLOAT64, c_order({3, 4099}));
  const Array z = result_of(pull_rows(x, std::vector<int64_t>(400, -2), 0));
  const Array row = x.view(x.layout().sliced(0, 1, 1));
  for (const int64_t i : {0, 199, 399})
    CHECK(holds(z.view(z.layout().sliced(0, i, 1)), row.values()));
}

TEST_CASE("gathers and scatters read their inputs before an overlapping output", "[indexing]") {
  Sampler draw(7);
  const auto fresh = [&] { return indices_for(draw, 90, c_order({90})); };
  const Array other = fresh();
  Array x = fresh();
  CHECK(agrees(gather(x, {other}, 0), x));
  CHECK(agrees(gather(other, {x}, 0), x.view(x.layout().flipped(0))));
  CHECK(agrees(take_along_axis(x, x, 0), x));
  for (const char* name : kOps) {
    x = fresh();
    CHECK(agrees(scatter(name, x, {x}, 0, other), x));
    x = fresh();
    CHECK(agrees(scatter_along_axis(name, x, other, 0, x), x));
  }
}

TEST_CASE("indexing takes empty arrays, single elements and rank 32", "[indexing]") {
  Sampler draw(8);
  for (const Shape& shape : degenerate_shapes()) {
    const Array x = draw.array(ND4J_FLOAT32, f_order(shape));
    for (const Shape& middle : {Shape{}, {0}, {1}, {1, 1}}) {
      const Array zeros(ND4J_INT32, c_order(middle), {0});
      for (const int32_t axis : {0, -1}) {
        const Call call = gather(x, {zeros}, axis);
        const bool is_outside = call.oracle().status == ND4J_ERROR_INDEX;
        REQUIRE((is_outside ? refuses(call, output_for(call), ND4J_ERROR_INDEX) : agrees(call)));
        REQUIRE(agrees(scatter("scatter_add", x, {zeros}, axis, Array(ND4J_INT8, {1})), x));
      }
    }
    REQUIRE(agrees(pull_rows(x, {}, 0)));
  }
}

TEST_CASE("an index out of range is named, and nothing is written", "[indexing][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 5}), {1});
  const Array one(ND4J_FLOAT32, {7});
  const auto check = [&](Dtype dtype, Value bad, const std::string& text, int64_t count) {
    Values values(count, 0);
    values[count - 1] = bad;
    const Array indices(dtype, values);
    const Array zeros(ND4J_INT8, c_order({}), {0});
    const Array lines = indices.view(c_order({1, count}));
    const std::string message = "index " + text + " is out of bounds for axis 1 with size 5";
    for (const Call& call :
         {gather(x, {indices}, -1), gather(x, {zeros, indices}, 0), take_along_axis(x, lines, 1)}) {
      const Array z = output_for(call);
      REQUIRE(refuses(z, ND4J_ERROR_INDEX, message, [&] { return call.exec(z); }));
    }
    for (const Call& call :
         {scatter(kOps[0], x, {indices}, 1, one), scatter(kOps[1], x, {zeros, indices}, 0, one),
          scatter_along_axis(kOps[2], x, lines, 1, one)}) {
      REQUIRE(refuses(x, ND4J_ERROR_INDEX, message, [&] { return call.exec(x); }));
    }
  };
  for (const Dtype dtype : kIndexDtypes) check(dtype, 5, "5", 3);
  check(ND4J_INT64, -6, "-6", 50021);
  check(ND4J_INT64, INT64_MIN, "-9223372036854775808", 9);
  check(ND4J_INT64, INT64_MAX, "9223372036854775807", 9);
  check(ND4J_INT64, 0x1p32L, "4294967296", 1);
  check(ND4J_UINT64, UINT64_MAX, "18446744073709551615", 2);
  const Array z = Array::blank(ND4J_FLOAT32, c_order({2, 2}));
  for (const int64_t bad : {5, -6}) {
    CHECK(refuses(z, ND4J_ERROR_INDEX, "index " + std::to_string(bad) + " is out of bounds", [&] {
      return pull_rows(x, {0, bad}, 1).exec(z);
    }));
  }
}

TEST_CASE("indexing refuses bad arguments and operands", "[indexing][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 3}), {1});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({2, 3}));
  const Array two(ND4J_INT64, {0, 1});
  const Array three(ND4J_INT64, {0, 1, 1});
  const Array lines(ND4J_INT64, c_order({2, 3}), {1});
  CHECK(refuses(gather(x, {two}, 2), z, ND4J_ERROR_AXIS));
  CHECK(refuses(gather(x, {two, two}, 1), z, ND4J_ERROR_AXIS));
  CHECK(refuses(gather(x, {two, three}, 0), z, ND4J_ERROR_VALUE));
  CHECK(refuses(gather(x, {}, 0), z, ND4J_ERROR_VALUE));
  CHECK(refuses(gather(x, {three}, 0), z, ND4J_ERROR_VALUE));
  CHECK(refuses(gather(x, {Array(ND4J_BOOL, {0, 1})}, 0), z, ND4J_ERROR_TYPE));
  CHECK(refuses(take_along_axis(x, x, 0), z, ND4J_ERROR_TYPE));
  CHECK(refuses(take_along_axis(x, three, 1), z, ND4J_ERROR_VALUE));
  CHECK(refuses(take_along_axis(x, lines.transposed(), 1), z, ND4J_ERROR_VALUE));
  CHECK(refuses(scatter("scatter_add", z, {two}, 0, two), z, ND4J_ERROR_VALUE));
  CHECK(agrees(scatter("scatter_add", x, {two}, 0, lines.view(c_order({1, 2, 3}))), x));
  CHECK(refuses(scatter("add", z, {two}, 0, x), z, ND4J_ERROR_VALUE));
  CHECK(refuses(scatter_along_axis("add", z, lines, 0, x), z, ND4J_ERROR_VALUE));
  const auto pull = [&](const int64_t* rows, int64_t count, const Operands& a) {
    return nd4j_exec_pull_rows(nullptr, a[0].data, a[0].info, rows, count, 0, a[1].data, a[1].info);
  };
  const std::array<int64_t, 2> rows{1, 0};
  const Operands good{{x.data(), x.info()}, {z.data(), z.info()}};
  CHECK(refuses(z, ND4J_ERROR_VALUE, "rows is null", [&] { return pull(nullptr, 2, good); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "negative", [&] { return pull(rows.data(), -1, good); }));
  const int64_t* info = two.info();
  CHECK(refuses(z, ND4J_ERROR_VALUE, "indices is null", [&] {
    return nd4j_exec_gather(nullptr, x.data(), x.info(), nullptr, &info, 1, 0, z.data(), z.info());
  }));

  const int32_t op = op_number("scatter_max");
  CHECK(refuses_bad_operands("pull_rows", {x, z},
                             [&](const Operands& a) { return pull(rows.data(), 2, a); }));
  CHECK(refuses_bad_operands("gather", {x, two, z}, [&](const Operands& a) {
    return nd4j_exec_gather(nullptr, a[0].data, a[0].info, &a[1].data, &a[1].info, 1, 0, a[2].data,
                            a[2].info);
  }));
  CHECK(refuses_bad_operands("take_along_axis", {x, lines, z}, [&](const Operands& a) {
    return nd4j_exec_take_along_axis(nullptr, a[0].data, a[0].info, a[1].data, a[1].info, 0,
                                     a[2].data, a[2].info);
  }));
  CHECK(refuses_bad_operands("scatter_max", {x, two, z}, [&](const Operands& a) {
    return nd4j_exec_scatter(nullptr, op, a[0].data, a[0].info, &a[1].data, &a[1].info, 1, 0,
                             a[2].data, a[2].info);
  }));
  CHECK(refuses_bad_operands("scatter_max", {x, lines, z}, [&](const Operands& a) {
    return nd4j_exec_scatter_along_axis(nullptr, op, a[0].data, a[0].info, a[1].data, a[1].info, 0,
                                        a[2].data, a[2].info);
  }));
  CHECK(refuses_bad_inference("gather", {x, two}, [&](const Operands& a, int64_t* answer) {
    return nd4j_infer_gather(nullptr, a[0].info, &a[1].info, 1, 0, answer);
  }));
  CHECK(refuses_bad_inference("pull_rows", {x}, [&](const Operands& a, int64_t* answer) {
    return nd4j_infer_pull_rows(nullptr, a[0].info, 2, 0, answer);
  }));
  CHECK(
      refuses_bad_inference("take_along_axis", {x, lines}, [&](const Operands& a, int64_t* answer) {
        return nd4j_infer_take_along_axis(nullptr, a[0].info, a[1].info, 0, answer);
      }));
}

}  // namespace
}  // namespace conformance
