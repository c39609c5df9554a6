// Variances, norms and products on the inputs that the textbook formulas get wrong.
#include "catch2.hpp"
#include "harness/elements.hpp"
#include "harness/sampler.hpp"
#include "oracle/reduce.hpp"

namespace conformance {
namespace {

const std::vector<Shape> kShapes{{3, 5}, {131, 100}, {23003, 3}, {2, 35003}, {9, 300, 17}};

void require_on_every_axis(const std::string& name, Dtype dtype, const Values& values) {
  for (const Shape& shape : kShapes) {
    const Array x(dtype, c_order(shape), values);
    for (const Reduction& how : {Reduction{}, along({0}), along({1})}) {
      REQUIRE(agrees(reduce(name, x, how)));
    }
  }
}

TEST_CASE("a variance is right when the mean dwarfs the spread", "[reduce][accuracy]") {
  Sampler draw(1);
  require_on_every_axis("var", ND4J_FLOAT32, draw.uniform(10007, 1e6, 1e6 + 1));
  require_on_every_axis("var", ND4J_FLOAT64, draw.uniform(10007, 1e12, 1e12 + 1));
  require_on_every_axis("std", ND4J_FLOAT64, draw.integers(10007, 1LL << 52, (1LL << 52) + 1));
  require_on_every_axis("std", ND4J_FLOAT32, draw.uniform(10007, -1e30, 1e30));
}

TEST_CASE("a variance is right when an outlier comes first", "[reduce][accuracy]") {
  Sampler draw(2);
  Values values = draw.uniform(70006, 0, 1);
  values[0] = 1e9;
  require_on_every_axis("var", ND4J_FLOAT64, values);
}

TEST_CASE("equal elements have a variance of exactly 0", "[reduce][accuracy]") {
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    for (const Value value : {0.1L, -traits(dtype).highest}) {
      require_on_every_axis("var", dtype, {value});
    }
  }
}

TEST_CASE("a variance is NaN with an infinity or a NaN at any position", "[reduce]") {
  for (const Value planted : {kInf, -kInf, kNan}) {
    for (const int64_t side : {1, 2, 43}) {
      Values values(side + 1, 1);
      values[0] = planted;
      for (const Dtype dtype : kFloatDtypes) {
        const Array x(dtype, c_order({side, side}), values);
        for (const int32_t axis : {0, 1}) {
          REQUIRE(gives(reduce("var", x, along({axis})), dtype, Values(side, kNan)));
        }
      }
    }
  }
}

TEST_CASE("a variance that is too large is infinite", "[reduce]") {
  const Array x(ND4J_FLOAT64, c_order({71, 71}), {1e200, -1e200});
  for (const int32_t axis : {0, 1}) {
    REQUIRE(gives(reduce("var", x, along({axis})), ND4J_FLOAT64, Values(71, kInf)));
  }
}

TEST_CASE("the correction comes off the count, and must leave some", "[reduce]") {
  Sampler draw(3);
  for (const Dtype dtype : {ND4J_INT16, ND4J_FLOAT32, ND4J_FLOAT64}) {
    const Array x = draw.array(dtype, c_order({4, 70}));
    for (const double correction : {0.5, 1.0, 3.75, 4.0, 70.0, static_cast<double>(kInf)}) {
      for (const char* name : {"var", "std"}) {
        for (const int32_t axis : {0, 1}) {
          REQUIRE(agrees(reduce(name, x, {.axes = Axes{axis}, .correction = correction})));
        }
      }
    }
  }
}

TEST_CASE("a bad correction and a reserved field that is set are refused", "[reduce]") {
  const Array x(ND4J_FLOAT32, {1, 2, 3});
  const Array z = Array::blank(ND4J_FLOAT64, c_order({}));
  for (const CoveredOp& op : reduce_ops()) {
    for (const Value correction : {1.0L, -1.0L, kNan}) {
      CHECK(agrees(reduce(op.name, x, {.correction = static_cast<double>(correction)}), z));
    }
  }
  const nd4j_reduce_options options{sizeof options, 0, 0, 7, 0};
  CHECK(refuses(z, ND4J_ERROR_VALUE, "reserved", [&] {
    return nd4j_exec_reduce(nullptr, op_number("var"), x.data(), x.info(), nullptr, ND4J_ALL_AXES,
                            &options, z.data(), z.info());
  }));
}

TEST_CASE("norm2 neither overflows nor underflows on the way", "[reduce][accuracy]") {
  Sampler draw(4);
  for (const Value size : {1e200L, 1e-200L, 1e-320L, 0x1.1p480L, 0x1.1p-480L}) {
    require_on_every_axis("norm2", ND4J_FLOAT64, draw.uniform(1009, -size, size));
  }
  for (const Value size : {1e30L, 1e-30L}) {
    require_on_every_axis("norm2", ND4J_FLOAT32, draw.uniform(1009, -size, size));
  }
}

TEST_CASE("norm2 takes elements of any two sizes, in either order", "[reduce][accuracy]") {
  const Values sizes{0, 0x1p-1070L, 0x1.8p-481L, 0x1.8p-480L, 1, 0x1.8p479L, 0x1.8p480L, 0x1p1000L};
  for (const Value first : sizes) {
    for (const Value second : sizes) {
      Values values(70 * 70, first);
      for (size_t i = 0; i < 70; ++i) values[i * 71] = second;
      const Array x(ND4J_FLOAT64, c_order({70, 70}), values);
      for (const int32_t axis : {0, 1}) REQUIRE(agrees(reduce("norm2", x, along({axis}))));
    }
  }
}

TEST_CASE("norm2 tells rows and columns of zeros from tiny ones", "[reduce][accuracy]") {
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    for (const Value third : {0.0L, ulp(dtype, 0) * 1000}) {
      for (const Layout& layout : {c_order({40, 33}), f_order({40, 33})}) {
        REQUIRE(agrees(reduce("norm2", Array(dtype, layout, {0, 2, third}), along({0}))));
      }
    }
  }
}

TEST_CASE("norms of equal terms are within a few ULP", "[reduce][accuracy]") {
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
    for (const char* name : {"norm1", "norm2"}) require_on_every_axis(name, dtype, {0.1, -0.1});
  }
}

// The lines of the matrix each hold every factor once, and start at different ones.
void require_product(Dtype dtype, const Values& factors, Value product) {
  const auto side = static_cast<int64_t>(factors.size());
  Values values;
  for (int64_t i = 0; i < side * side; ++i) values.push_back(factors[(i / side + i) % side]);
  const Array x(dtype, c_order({side, side}), values);
  for (const int32_t axis : {0, 1}) {
    REQUIRE(gives(reduce("prod", x, along({axis})), dtype, Values(side, product)));
  }
}

TEST_CASE("a product neither overflows nor underflows on the way", "[reduce][accuracy]") {
  for (const auto& [dtype, huge] : {std::pair{ND4J_FLOAT32, 0x1p127L}, {ND4J_FLOAT64, 0x1p1023L}}) {
    // Runs of the largest power and of a subnormal, which the last factors make up for.
    Values factors(34, huge);
    factors.insert(factors.end(), 34, 1 / huge / 1024);
    factors.insert(factors.end(), 4, 0x1p85L);
    factors.insert(factors.end(), {-1.5, 1, 1});
    require_product(dtype, factors, -1.5);
    for (const Value special : {0.0L, -0.0L, kInf, -kInf, kNan}) {
      factors.back() = special;
      require_product(dtype, factors, -special);
    }
    factors.back() = kInf;
    factors.front() = 0;
    require_product(dtype, factors, kNan);
  }
}

}  // namespace
}  // namespace conformance
