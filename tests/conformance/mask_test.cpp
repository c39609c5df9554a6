// Choosing by a mask, and both kinds of indexing past 32-bit offsets.
#include <memory>

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"
#include "oracle/indexing.hpp"

namespace conformance {
namespace {

// `share` in 1,000 of its places are set, to bytes of which not all are 1.
Array mask_of(Sampler& draw, const Layout& layout, int64_t share) {
  Values values = draw.integers(length_of(layout.shape), 0, 999);
  for (Value& value : values) value = value < share ? draw.one_of(std::array{1, 2, 128, 255}) : 0;
  return Array(ND4J_UINT8, layout, values).reinterpreted(ND4J_BOOL);
}

void check_all(Sampler& draw, const Array& x, const Array& mask, int32_t axis) {
  const Call call = mask_select(x, mask, axis);
  REQUIRE(agrees(call));
  REQUIRE(agrees(nonzero(mask)));
  REQUIRE(agrees(mask_assign(x, mask, axis, draw.array(x.dtype(), output_for(call).layout())), x));
  REQUIRE(agrees(mask_assign(x, mask, axis, draw.array(x.dtype(), 1)), x));
}

TEST_CASE("a mask chooses its places in C order", "[indexing]") {
  const Array x(ND4J_INT16, f_order({2, 3}), {10, 11, 12, 20, 21, 22});
  const Array mask(ND4J_FLOAT32, f_order({2, 3}), {0, kNan, -1, 0x1p-149L, -0.0L, 0});
  CHECK(counted(mask) == 3);
  CHECK(gives(mask_select(x, mask, 0), ND4J_INT16, {11, 12, 20}));
  CHECK(gives(mask_select(x, Array(ND4J_BOOL, {1, 0, 1}), -1), ND4J_INT16, {10, 12, 20, 22}));
  CHECK(gives(nonzero(mask), ND4J_INT64, {0, 0, 1, 1, 2, 0}));
  must(mask_assign(x, mask, 0, Array(ND4J_FLOAT64, {1.5, 2.5, 3.5})).exec(x));
  CHECK(holds(x, {10, 1, 2, 3, 21, 22}));
}

TEST_CASE("masks of every length and density are right", "[indexing]") {
  Sampler draw(1);
  for (const int64_t length : boundary_lengths(1 << 13)) {
    for (const int64_t share : {0, 2, 500, 1000}) {
      const Array x = draw.array(draw.one_of(kOneDtypePerWidth), length);
      check_all(draw, x, mask_of(draw, {{length}, {1}, draw.between(0, 1)}, share), 0);
    }
  }
}

TEST_CASE("masks are right on random shapes, views and dtypes", "[indexing]") {
  Sampler draw(2);
  for (int round = 0; round < 600; ++round) {
    const Shape shape = draw.shape(round % 40 == 0 ? 20000 : 300);
    const int64_t first = round % 3 == 0 ? 0 : draw.between(0, std::ssize(shape));
    const int64_t end = round % 3 == 0 ? std::ssize(shape) : draw.between(first, std::ssize(shape));
    const Layout layout = draw.input_layout({shape.begin() + first, shape.begin() + end});
    const Array mask =
        round % 2 == 0 ? mask_of(draw, layout, 500) : draw.array(draw.one_of(kDtypes), layout);
    const auto axis = static_cast<int32_t>(first);
    const Call call =
        mask_select(draw.array(draw.one_of(kDtypes), draw.input_layout(shape)), mask, axis);
    const Shape chosen = output_for(call).shape();
    const Dtype dtype = round % 5 == 0 ? draw.one_of(kDtypes) : call.inputs[0].dtype();
    REQUIRE(agrees(call, Array::blank(dtype, draw.output_layout(chosen))));
    REQUIRE(agrees(nonzero(mask), draw.output_layout({layout.rank(), counted(mask)})));
    const Array z = draw.array(call.inputs[0].dtype(), draw.output_layout(shape));
    const Shape given = round % 4 == 0 ? draw.broadcast_source(chosen) : chosen;
    REQUIRE(agrees(mask_assign(z, mask, axis, draw.array(dtype, draw.input_layout(given))), z));
  }
}

TEST_CASE("threads share a mask", "[indexing]") {
  Sampler draw(3);
  const ScopedThreads threads(3);
  check_all(draw, draw.array(ND4J_UINT8, 330001), mask_of(draw, c_order({330001}), 2), 0);
  const Array x = draw.array(ND4J_FLOAT32, f_order({101, 3, 103}));
  check_all(draw, x, mask_of(draw, c_order(x.shape()), 600), 0);
  check_all(draw, x, mask_of(draw, c_order({3, 103}), 900), 1);
}

TEST_CASE("masks take empty arrays, single elements and rank 32", "[indexing]") {
  Sampler draw(4);
  for (const Shape& shape : degenerate_shapes()) {
    const Array x = draw.array(ND4J_FLOAT32, f_order(shape));
    for (const int64_t share : {0, 1000}) {
      check_all(draw, x, mask_of(draw, c_order(shape), share), 0);
      REQUIRE(agrees(mask_select(x, mask_of(draw, c_order({}), share), x.layout().rank())));
    }
  }
}

TEST_CASE("a mask and its inputs are read before an overlapping output is written", "[indexing]") {
  Sampler draw(5);
  const Layout vector = c_order({9000});
  const Array all = mask_of(draw, vector, 1000);
  const auto bytes = [&] { return mask_of(draw, vector, 500).reinterpreted(ND4J_UINT8); };
  Array x = bytes();
  CHECK(agrees(mask_select(x, all, 0), x.view(vector.flipped(0))));
  CHECK(agrees(mask_assign(x, all, 0, x.view(vector.flipped(0))), x));
  const Array reversed = x.view(vector.flipped(0));
  CHECK(agrees(mask_assign(reversed, x, 0, Array(ND4J_BOOL, Values{0})), reversed));
  x = bytes();
  const Array tail = x.view(vector.sliced(0, 9000 - counted(x), counted(x)));
  CHECK(agrees(mask_select(bytes(), x, 0), tail));
}

TEST_CASE("indices and masks reach past 32-bit offsets", "[indexing]") {
  constexpr int64_t kFar = (int64_t{1} << 30) + 16;
  void* far = nullptr;
  must(nd4j_allocate(nullptr, 2 * kFar + 64, &far));
  const std::unique_ptr<void, decltype(&nd4j_free)> owner(far, nd4j_free);
  const std::vector<int64_t> info = shape_info(ND4J_UINT8, {{3, 2}, {kFar, 1}});
  const auto require_values = [&](const Values& values) {
    const Array z = Array::blank(ND4J_UINT8, c_order({3, 2}));
    must(nd4j_exec_copy(nullptr, far, info.data(), z.data(), z.info()));
    REQUIRE(holds(z, values));
  };
  const Array all(ND4J_BOOL, c_order({3, 2}), {1});
  const Array six(ND4J_UINT8, counting(6));
  must(nd4j_exec_mask_assign(nullptr, six.data(), six.info(), all.data(), all.info(), 0, far,
                             info.data()));
  require_values({0, 1, 2, 3, 4, 5});

  const Array rows(ND4J_INT32, {2, 0, 2});
  const Array cols(ND4J_INT32, {1, 0, 1});
  const std::array<const void*, 2> buffers{rows.data(), cols.data()};
  const std::array infos{rows.info(), cols.info()};
  const auto gathered = [&](int first, int32_t count, const Shape& shape) {
    Array z = Array::blank(ND4J_UINT8, c_order(shape));
    must(nd4j_exec_gather(nullptr, far, info.data(), &buffers[first], &infos[first], count, first,
                          z.data(), z.info()));
    return z;
  };
  CHECK(holds(gathered(0, 1, {3, 2}), {4, 5, 0, 1, 4, 5}));
  CHECK(holds(gathered(1, 1, {3, 3}), {1, 0, 1, 3, 2, 3, 5, 4, 5}));
  CHECK(holds(gathered(0, 2, {3}), {5, 0, 5}));

  const Array updates(ND4J_UINT8, {10, 20, 30});
  const auto add = [&](int first, int32_t count) {
    must(nd4j_exec_scatter(nullptr, op_number("scatter_add"), updates.data(), updates.info(),
                           &buffers[first], &infos[first], count, first, far, info.data()));
  };
  add(0, 2);
  add(1, 1);
  require_values({40, 41, 22, 43, 24, 85});
}

TEST_CASE("masks refuse a stale count, bad arguments and bad operands", "[indexing][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 3}), {1});
  const Array mask(ND4J_INT32, c_order({2, 3}), {1, 0});
  const Array row(ND4J_BOOL, {1, 0, 1});
  for (const int64_t count : {0, 2, 4}) {
    const Array z = Array::blank(ND4J_FLOAT32, c_order({count}));
    CHECK(refuses(mask_select(x, mask, 0), z, ND4J_ERROR_VALUE));
    CHECK(refuses(mask_assign(x, mask, 0, z), x, ND4J_ERROR_VALUE));
    CHECK(refuses(nonzero(mask), Array::blank(ND4J_INT64, c_order({2, count})), ND4J_ERROR_VALUE));
  }
  const Array z = Array::blank(ND4J_FLOAT32, c_order({3}));
  const Array places = Array::blank(ND4J_INT64, c_order({2, 3}));
  CHECK(refuses(mask_select(x, row, 0), z, ND4J_ERROR_VALUE));
  CHECK(refuses(mask_select(x, mask, 1), z, ND4J_ERROR_AXIS));
  CHECK(refuses(mask_assign(x, row, 2, z), x, ND4J_ERROR_AXIS));
  CHECK(refuses(nonzero(mask), x, ND4J_ERROR_TYPE));
  CHECK(refuses(ND4J_ERROR_VALUE, "count is null",
                [&] { return nd4j_mask_count(nullptr, mask.data(), mask.info(), nullptr); }));
  std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH> info{};
  for (const int64_t count : {-1, 7}) {
    CHECK(refuses(ND4J_ERROR_VALUE, "cannot choose " + std::to_string(count),
                  [&] { return nd4j_infer_nonzero(nullptr, mask.info(), count, info.data()); }));
  }

  CHECK(refuses_bad_operands("mask_select", {x, mask, z}, [&](const Operands& a) {
    return nd4j_exec_mask_select(nullptr, a[0].data, a[0].info, a[1].data, a[1].info, 0, a[2].data,
                                 a[2].info);
  }));
  CHECK(refuses_bad_operands("mask_assign", {z, mask, x}, [&](const Operands& a) {
    return nd4j_exec_mask_assign(nullptr, a[0].data, a[0].info, a[1].data, a[1].info, 0, a[2].data,
                                 a[2].info);
  }));
  CHECK(refuses_bad_operands("nonzero", {mask, places}, [&](const Operands& a) {
    return nd4j_exec_nonzero(nullptr, a[0].data, a[0].info, a[1].data, a[1].info);
  }));
  CHECK(refuses_bad_inference("mask_select", {x, mask}, [&](const Operands& a, int64_t* answer) {
    return nd4j_infer_mask_select(nullptr, a[0].info, a[1].info, 3, 0, answer);
  }));
  CHECK(refuses_bad_inference("nonzero", {mask}, [&](const Operands& a, int64_t* answer) {
    return nd4j_infer_nonzero(nullptr, a[0].info, 3, answer);
  }));
}

}  // namespace
}  // namespace conformance
