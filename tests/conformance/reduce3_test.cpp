#include "oracle/reduce3.hpp"

#include <nd4j/reduce3.h>

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"

namespace conformance {
namespace {

const Covers kCovers([] {
  std::vector<CoveredOp> ops;
  ops.reserve(kReduce3Names.size());
  for (const char* name : kReduce3Names) {
    ops.push_back({name, ND4J_FAMILY_REDUCE3, [](Dtype) { return true; }});
  }
  return ops;
}());

constexpr std::array kDistances{"euclidean_distance", "manhattan_distance", "cosine_distance",
                                "hamming_distance", "jaccard_distance"};
constexpr std::array kComputed{ND4J_FLOAT32, ND4J_FLOAT64, ND4J_INT64};

// With this many rows on each side, both backends cut all pairs into tiles.
constexpr int64_t kTiledRows = 227;

TEST_CASE("each reduce3 op gives what the header defines", "[reduce3]") {
  const Array x(ND4J_INT8, {3, 0, 4, 0});
  const Array y(ND4J_INT8, {0, 0, 8, 6});
  const Values wanted{32, 7.8102496759066539L, 13, 0.64L, 0.36L, 0.75, 13.0L / 17};
  for (size_t i = 0; i < wanted.size(); ++i) {
    const Value found = result_of(reduce3(kReduce3Names.at(i), x, y)).values()[0];
    CHECK(std::abs(found - wanted[i]) < 1e-15L);
  }
  CHECK(gives(reduce3("dot", Array(ND4J_INT8, {100, 100}), Array(ND4J_INT8, {1, 1})), ND4J_INT8,
              {-56}));
  const Array forward(ND4J_FLOAT64, {1, 2, 3});
  CHECK(gives(
      reduce3("dot", forward.view(forward.layout().flipped(0)), Array(ND4J_INT64, {1, 10, 100})),
      ND4J_FLOAT64, {123}));
  const Array huge(ND4J_INT64, {0x1p62L, 0x1p62L + 1});
  CHECK(
      gives(reduce3("hamming_distance", huge, Array(ND4J_INT64, {0x1p62L})), ND4J_FLOAT64, {0.5}));
}

TEST_CASE("reduce3 ops take every pair of dtypes, under both rules, into every dtype",
          "[reduce3]") {
  Sampler draw(1);
  for (const Dtype left : kDtypes) {
    for (const Dtype right : kDtypes) {
      const Array x = draw.array(left, c_order({19, 21}));
      const Array y = draw.array(right, c_order({19, 21}));
      for (const char* name : kReduce3Names) {
        REQUIRE(agrees(reduce3(name, x, y, Axes{right % 2})));
      }
      REQUIRE(agrees(all_pairs(draw.one_of(kReduce3Names), x, y)));
      REQUIRE(agrees(reduce3(draw.one_of(kReduce3Names), x, x.view(x.layout().flipped(0)), Axes{1}),
                     Array::blank(right, c_order({19}))));
    }
  }
  const ScopedPromotion rule(ND4J_PROMOTE_ND4J);
  const Array whole(ND4J_INT64, c_order({kTiledRows, 3}), draw.integers(1000, -5000, 5000));
  for (const Dtype dtype : {ND4J_FLOAT16, ND4J_FLOAT32}) {
    const Array x = draw.array(dtype, whole.layout());
    REQUIRE(agrees(reduce3("manhattan_distance", x, whole, Axes{1})));
    REQUIRE(agrees(all_pairs("manhattan_distance", x, whole)));
  }
}

TEST_CASE("reduce3 ops handle every tail, along and across rows of any width", "[reduce3]") {
  Sampler draw(2);
  for (const char* name : kReduce3Names) {
    for (const Dtype dtype : kComputed) {
      for (const int64_t length : boundary_lengths(1 << 10)) {
        REQUIRE(agrees(reduce3(name, draw.array(dtype, length), draw.array(dtype, length))));
      }
    }
  }
  for (const Shape& shape : boundary_matrices(5000)) {
    for (const int32_t axis : {0, 1}) {
      const Dtype dtype = draw.one_of(kComputed);
      REQUIRE(agrees(reduce3(draw.one_of(kReduce3Names), draw.array(dtype, c_order(shape)),
                             draw.array(dtype, c_order(shape)), Axes{axis})));
    }
  }
}

TEST_CASE("reduce3 ops are right on random shapes, views and axes that broadcast", "[reduce3]") {
  Sampler draw(3);
  for (int round = 0; round < 1500; ++round) {
    const Shape shape = draw.shape(round % 100 == 0 ? 100000 : 2000);
    const auto input = [&](bool whole) {
      const Dtype dtype = round % 2 == 0 ? ND4J_FLOAT32 : draw.one_of(kDtypes);
      return draw.array(dtype, draw.input_layout(whole ? shape : draw.broadcast_source(shape)));
    };
    const Array x = input(round % 3 != 0);
    const Array y = input(round % 3 != 1);
    const Call call = reduce3(draw.one_of(kReduce3Names), x, y,
                              draw.axes(static_cast<int>(shape.size())), round % 5 == 0);
    REQUIRE(agrees(call, draw.output_layout(output_for(call).shape())));
  }
}

TEST_CASE("all pairs are right at the edges of blocks, tiles and panels", "[reduce3]") {
  Sampler draw(4);
  const auto check = [&](const char* name, Dtype dtype, int64_t m, int64_t n, int64_t k) {
    const Array x = draw.array(dtype, draw.input_layout({m, k}));
    const Array y = draw.array(dtype, draw.input_layout({n, k}));
    REQUIRE(agrees(all_pairs(name, x, y), draw.output_layout({m, n})));
  };
  for (const char* name : kReduce3Names) {
    for (const Dtype dtype : kComputed) {
      check(name, dtype, 8, 2020, draw.between(1, 40));
      check(name, dtype, 13, 37, draw.one_of(std::array{255, 256, 257, 600}));
    }
    check(name, draw.one_of(kDtypes), kTiledRows + 2, 259, 3);
  }
  for (int round = 0; round < 150; ++round) {
    check(draw.one_of(kReduce3Names), draw.one_of(kDtypes), draw.between(1, 30),
          draw.between(1, 40), draw.between(1, 70));
  }
  check("euclidean_distance", ND4J_FLOAT32, 705, 641, 2);
  check("cosine_distance", ND4J_FLOAT64, 65, 4033, 9);
  check("jaccard_distance", ND4J_FLOAT64, 2020, 9, 260);
  const Array x = draw.array(ND4J_FLOAT32, c_order({kTiledRows, 5}));
  REQUIRE(agrees(all_pairs("dot", x, x),
                 Array::blank(ND4J_FLOAT64, c_order({kTiledRows, kTiledRows}))));
}

TEST_CASE("reduce3 ops have the same bits on any number of threads", "[reduce3]") {
  Sampler draw(5);
  for (const Shape& shape : {Shape{100003, 1}, {40001, 3}, {301, 333}, {130, 1100}}) {
    for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
      const Array x = draw.array(dtype, c_order(shape));
      const Array y = draw.array(dtype, c_order(shape));
      for (const int32_t axis : {0, 1}) {
        const Call call = reduce3(draw.one_of(kReduce3Names), x, y, Axes{axis});
        REQUIRE(same_on_any_threads(call));
        REQUIRE(agrees(call));
      }
    }
  }
  const Array x = draw.array(ND4J_FLOAT32, c_order({kTiledRows, 260}));
  REQUIRE(same_on_any_threads(all_pairs("cosine_distance", x, x)));
}

TEST_CASE("a row is at a distance of exactly 0 from an equal row in any layout", "[reduce3]") {
  Sampler draw(6);
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    for (const Shape& shape : {Shape{kTiledRows, 35}, {9, 700}, {2, 5}}) {
      const Values values = draw.uniform(length_of(shape), -1000, 1000);
      const Array x(dtype, c_order(shape), values);
      const Array y(dtype, f_order(shape), values);
      for (const char* name : kDistances) {
        REQUIRE(gives(reduce3(name, x, y, Axes{1}), dtype, Values(shape[0], 0)));
        const Array z = result_of(all_pairs(name, x, y));
        REQUIRE(holds(z.view({{shape[0]}, {shape[0] + 1}}), Values(shape[0], 0)));
      }
    }
  }
}

TEST_CASE("near rows far from the origin keep their accuracy", "[reduce3]") {
  Sampler draw(7);
  for (const auto& [dtype, far] : {std::pair{ND4J_FLOAT32, 1e4L}, {ND4J_FLOAT64, 1e9L}}) {
    const auto rows = [&, dtype = dtype, far = far] {
      return Array(dtype, c_order({kTiledRows, 6}), draw.uniform(kTiledRows * 6, far, far + 1));
    };
    for (const char* name : {"euclidean_distance", "cosine_distance", "jaccard_distance"}) {
      REQUIRE(agrees(reduce3(name, rows(), rows(), Axes{1})));
      REQUIRE(agrees(all_pairs(name, rows(), rows())));
    }
  }
  for (const Value size : {1e-40L, 1e37L}) {
    const Array x(ND4J_FLOAT32, c_order({kTiledRows, 3}), draw.uniform(100, size, 2 * size));
    REQUIRE(agrees(reduce3("cosine_distance", x, x.view(x.layout().flipped(0)), Axes{1})));
    REQUIRE(agrees(all_pairs("cosine_distance", x, x)));
  }
}

TEST_CASE("the error of a reduce3 op does not grow with its length", "[reduce3]") {
  const auto same = [](Dtype dtype, Value value, const Shape& shape) {
    return Array(dtype, c_order({shape.back()}), {value})
        .view(c_order({shape.back()}).broadcast_to(shape));
  };
  for (const Dtype dtype : {ND4J_FLOAT16, ND4J_FLOAT32, ND4J_FLOAT64}) {
    for (const char* name : {"dot", "manhattan_distance"}) {
      const Shape tall{20000, 17};
      CHECK(agrees(reduce3(name, same(dtype, 0.1L, {kThreadedLength}), same(dtype, 0.2L, {1}))));
      CHECK(agrees(reduce3(name, same(dtype, 0.1L, tall), same(dtype, 0.2L, tall), Axes{0})));
      CHECK(agrees(all_pairs(name, same(dtype, 0.1L, {8, 5000}), same(dtype, 0.2L, {8, 5000}))));
    }
  }
  const Array z = result_of(all_pairs("manhattan_distance", same(ND4J_FLOAT32, 0.1L, {8, 3000}),
                                      same(ND4J_FLOAT32, 0, {2020, 3000})));
  CHECK(std::abs(z.values().back() - 300) < 8 * 0x1p-15L);
}

TEST_CASE("NaN, infinities and rows of zeros stay with their own outputs", "[reduce3]") {
  Sampler draw(8);
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    Values values = draw.uniform(int64_t{8} * 35, 1, 2);
    std::fill_n(values.begin(), 35, 0);
    values[35 + 34] = kNan;
    const Array y(dtype, c_order({2020, 35}), values);
    values[2 * 35 + 1] = kInf;
    const Array x(dtype, c_order({8, 35}), values);
    for (const char* name : kReduce3Names) {
      REQUIRE(agrees(reduce3(name, x, y.view(y.layout().sliced(0, 0, 8)), Axes{1})));
      REQUIRE(agrees(all_pairs(name, x, y)));
    }
  }
}

TEST_CASE("reduce3 ops take empty arrays, rank 0 and 32, and overlapping outputs", "[reduce3]") {
  Sampler draw(9);
  for (const char* name : kReduce3Names) {
    for (const Shape& shape : degenerate_shapes()) {
      const Array x = draw.array(ND4J_FLOAT32, f_order(shape));
      const Array y = draw.array(ND4J_FLOAT32, c_order(shape));
      REQUIRE(agrees(reduce3(name, x, y)));
      for (const Axes& axes : {Axes{}, {0}, {-1}}) REQUIRE(agrees(reduce3(name, x, y, axes, true)));
    }
    for (const Shape& m_n_k : {Shape{0, 3, 2}, {3, 0, 2}, {3, 2, 0}}) {
      REQUIRE(agrees(all_pairs(name, draw.array(ND4J_INT8, c_order({m_n_k[0], m_n_k[2]})),
                               draw.array(ND4J_INT8, c_order({m_n_k[1], m_n_k[2]})))));
    }
  }
  const Array x = draw.array(ND4J_INT64, c_order({40, 40}));
  const Array y = draw.array(ND4J_INT64, c_order({40, 40}));
  CHECK(agrees(all_pairs("dot", x, y), x));
  CHECK(agrees(all_pairs("dot", x, y), y));
  CHECK(agrees(reduce3("dot", x, y, Axes{1}), y.view({{40}, {-1}, 1599})));
}

TEST_CASE("reduce3 ops refuse bad arguments and operands", "[reduce3][bad_input]") {
  const Array x(ND4J_FLOAT32, c_order({2, 3}), {1});
  const Array z = Array::blank(ND4J_FLOAT32, c_order({2}));
  const Array pairs = Array::blank(ND4J_FLOAT32, c_order({2, 2}));
  CHECK(agrees(reduce3("dot", x, x.transposed(), Axes{1}), z));
  CHECK(agrees(reduce3("dot", x, x, Axes{2}), z));
  CHECK(agrees(reduce3("dot", x, x, Axes{1, -1}), z));
  CHECK(refuses(reduce3("dot", x, x, Axes{0}), z, ND4J_ERROR_VALUE));
  CHECK(agrees(all_pairs("dot", x, x.transposed()), pairs));
  CHECK(agrees(all_pairs("dot", x, Array(ND4J_FLOAT32, {1, 2, 3})), pairs));
  CHECK(refuses(all_pairs("dot", x, x), z, ND4J_ERROR_VALUE));

  const Array column = x.view({{int64_t{1} << 40, 1}, {0, 0}});
  CHECK(refuses(reduce3("dot", column, column.transposed()), z.view(c_order({})),
                ND4J_ERROR_OVERFLOW));

  const int32_t op = op_number("dot");
  const int32_t axis = 1;
  const auto exec = [&](int32_t number, const int32_t* axes, const nd4j_reduce3_options* options) {
    return nd4j_exec_reduce3(nullptr, number, x.data(), x.info(), x.data(), x.info(), axes, 1,
                             options, z.data(), z.info());
  };
  const nd4j_reduce3_options unsized{};
  const int32_t sum = op_number("sum");
  CHECK(refuses(z, ND4J_ERROR_VALUE, "size field", [&] { return exec(op, &axis, &unsized); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "axes is null", [&] { return exec(op, nullptr, nullptr); }));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "reduce3 family", [&] { return exec(sum, &axis, nullptr); }));

  CHECK(refuses_bad_operands("dot", {x, x, z}, [&](const Operands& a) {
    return nd4j_exec_reduce3(nullptr, op, a[0].data, a[0].info, a[1].data, a[1].info, &axis, 1,
                             nullptr, a[2].data, a[2].info);
  }));
  CHECK(refuses_bad_inference("dot", {x, x}, [&](const Operands& a, int64_t* info) {
    return nd4j_infer_reduce3(nullptr, op, a[0].info, a[1].info, &axis, 1, nullptr, info);
  }));
  const Array y(ND4J_FLOAT32, c_order({5, 3}), {2});
  CHECK(refuses_bad_operands(
      "dot", {y, y, Array::blank(ND4J_FLOAT32, c_order({5, 5}))}, [&](const Operands& a) {
        return nd4j_exec_all_pairs(nullptr, op, a[0].data, a[0].info, a[1].data, a[1].info,
                                   a[2].data, a[2].info);
      }));
  CHECK(refuses_bad_inference("dot", {x, x}, [&](const Operands& a, int64_t* info) {
    return nd4j_infer_all_pairs(nullptr, op, a[0].info, a[1].info, info);
  }));
}

TEST_CASE("a dot product of bools finds a lone pair of any non-zero bytes", "[reduce3]") {
  Sampler draw(20);
  for (const Shape& shape : {Shape{9, 5}, {70, 47}, {131, 1030}, {2, 32775}}) {
    // No pair is true in both, but for one in every other row.
    Values left = draw.integers(length_of(shape), 0, 2);
    Values right;
    for (const Value byte : left) right.push_back(byte == 0 ? 255 : 0);
    for (int64_t row = 0; row < shape[0]; row += 2) {
      const int64_t at = (row + 1) * shape[1] - 1 - row * 7 % shape[1];
      left[at] = 2;
      right[at] = 128;
    }
    const Array x = Array(ND4J_UINT8, c_order(shape), left).reinterpreted(ND4J_BOOL);
    for (const Layout& layout : {c_order(shape), f_order(shape)}) {
      const Array y = Array(ND4J_UINT8, layout, right).reinterpreted(ND4J_BOOL);
      for (const Axes& axes : {Axes{0}, {1}, {0, 1}}) REQUIRE(agrees(reduce3("dot", x, y, axes)));
    }
  }
}

}  // namespace
}  // namespace conformance
