#include "oracle/reduce.hpp"

#include "catch2.hpp"
#include "harness/grid.hpp"
#include "harness/sampler.hpp"
#include "harness/sizes.hpp"

namespace conformance {
namespace {

const std::vector<CoveredOp> kOps = reduce_ops();
const Covers kCovers(kOps);

// Values that leave the op's result open to every element. Ordinary ones would make nearly every
// product 0 or infinite, every `any` true and every `all` false.
Array input_for(const std::string& name, Sampler& draw, Dtype dtype, const Layout& layout) {
  const int64_t length = length_of(layout.shape);
  if (name == "prod" && is_float(dtype)) {
    Values values = draw.integers(length, 0, 1);
    for (Value& value : values) value = 2 * value - 1;
    for (const Value factor : draw.uniform(length == 0 ? 0 : 24, 0.5, 2)) {
      values[draw.between(0, length - 1)] = factor;
    }
    return {dtype, layout, values};
  }
  if (name == "prod" && dtype != ND4J_BOOL) {
    Values values = draw.integers(length, traits(dtype).lowest < 0 ? -60 : 0, 60);
    for (Value& value : values) value = 2 * value + 1;
    return {dtype, layout, values};
  }
  if (name == "any" || name == "all" || name == "prod") {
    Values values(length, name == "any" ? 0 : 2);
    for (int64_t left = length == 0 ? 0 : draw.between(0, 5); left > 0; --left) {
      values[draw.between(0, length - 1)] = name == "any" ? 2 : 0;
    }
    return {dtype, layout, values};
  }
  return draw.array(dtype, layout);
}

std::vector<Axes> every_subset(int rank) {
  std::vector<Axes> subsets(size_t{1} << rank);
  for (size_t members = 0; members < subsets.size(); ++members) {
    for (int axis = 0; axis < rank; ++axis) {
      if ((members >> axis & 1) != 0) subsets[members].push_back(axis);
    }
  }
  return subsets;
}

TEST_CASE("reductions are right for every dtype over every set of axes", "[reduce]") {
  Sampler draw(1);
  for (const CoveredOp& op : kOps) {
    for (const Dtype dtype : kDtypes) {
      const Array x = input_for(op.name, draw, dtype, c_order({3, 5, 131}));
      REQUIRE(agrees(reduce(op.name, x)));
      for (const Axes& axes : every_subset(3)) REQUIRE(agrees(reduce(op.name, x, along(axes))));
    }
  }
}

TEST_CASE("reductions follow logical order in every layout", "[reduce]") {
  Sampler draw(2);
  for (const CoveredOp& op : kOps) {
    for (const Layout& layout : input_layouts({4, 3, 19})) {
      const Array x = input_for(op.name, draw, draw.one_of(kOneDtypePerWidth), layout);
      for (const Axes& axes : every_subset(3)) {
        const Call call = reduce(op.name, x, {axes, draw.between(0, 1) == 0});
        REQUIRE(agrees(call));
        REQUIRE(agrees(call, draw.output_layout(output_for(call).shape())));
      }
    }
  }
}

TEST_CASE("reductions handle every tail after whole vectors", "[reduce]") {
  Sampler draw(3);
  for (const CoveredOp& op : kOps) {
    for (const Dtype dtype : kDtypes) {
      for (const int64_t length : boundary_lengths(256)) {
        REQUIRE(agrees(reduce(op.name, input_for(op.name, draw, dtype, c_order({length})))));
      }
    }
  }
}

TEST_CASE("a sum misses no element on either side of any size threshold", "[reduce]") {
  Sampler draw(4);
  for (const int64_t length : boundary_lengths()) {
    const Values values = draw.integers(length, 1, 9);
    REQUIRE(agrees(reduce("sum", Array(ND4J_FLOAT32, values))));
    REQUIRE(agrees(reduce("sum", Array(ND4J_UINT8, values))));
  }
  for (const int64_t rows : boundary_lengths(1 << 14)) {
    for (const int64_t width : {3, 17}) {
      const Array x(ND4J_FLOAT32, c_order({rows, width}), draw.integers(1009, 1, 9));
      REQUIRE(agrees(reduce("sum", x, along({0}))));
    }
  }
}

TEST_CASE("an integer sum of its dtype's limits does not overflow on the way", "[reduce]") {
  for (const Dtype dtype : kDtypes) {
    if (is_float(dtype)) continue;
    for (const Value limit : {traits(dtype).lowest, traits(dtype).highest}) {
      const Array x(dtype, c_order({70001, 2}), {limit});
      REQUIRE(agrees(reduce("sum", x)));
      REQUIRE(agrees(reduce("sum", x, along({0}))));
    }
  }
}

TEST_CASE("reductions run down short rows of every length", "[reduce]") {
  Sampler draw(11);
  for (int64_t width = 1; width <= 70; ++width) {
    for (const Dtype dtype : kOneDtypePerWidth) {
      const Array x = draw.array(dtype, c_order({600 / width + 67, width}));
      for (const char* name : {"sum", "argmax"}) REQUIRE(agrees(reduce(name, x, along({0}))));
    }
  }
}

TEST_CASE("reductions run along and across matrices of any width", "[reduce]") {
  Sampler draw(5);
  for (const Shape& shape : boundary_matrices(5000)) {
    for (const CoveredOp& op : kOps) {
      const Array x = input_for(op.name, draw, draw.one_of(kDtypes), c_order(shape));
      for (const int32_t axis : {0, 1}) REQUIRE(agrees(reduce(op.name, x, along({axis}))));
    }
  }
}

TEST_CASE("reductions are right, with the same bits, on any number of threads", "[reduce]") {
  Sampler draw(6);
  for (const Shape& shape :
       {Shape{100003, 3}, {3, 100003}, {3001, 100}, {149, 2049}, {7, 2503, 17}}) {
    for (const CoveredOp& op : kOps) {
      // A device has no use for the limit, and the shim is slow.
      if (!device_is_host() && draw.between(0, 2) != 0) continue;
      const Dtype dtype = op.name == "sum" ? ND4J_FLOAT32 : draw.one_of(kOneDtypePerWidth);
      const Array x = input_for(op.name, draw, dtype, c_order(shape));
      const Axes outer = shape.size() == 3 ? Axes{0, 2} : Axes{0};
      for (const Reduction& how : {Reduction{}, along(outer), along({1})}) {
        REQUIRE(same_on_any_threads(reduce(op.name, x, how)));
      }
      REQUIRE(agrees(reduce(op.name, x, along(draw.between(0, 1) == 0 ? outer : Axes{1}))));
    }
  }
}

TEST_CASE("reductions are right on random shapes, views, axes and dtypes", "[reduce]") {
  Sampler draw(7);
  for (int round = 0; round < 3000; ++round) {
    const std::string name = draw.one_of(kOps).name;
    const Layout layout = draw.input_layout(draw.shape(round % 60 == 0 ? kThreadedLength : 3000));
    // Stretched along a zero stride, a factor would overflow the product in some orders only.
    const Dtype dtype = name == "prod" ? ND4J_INT32 : draw.one_of(kDtypes);
    const Array x = input_for(name, draw, dtype, layout);
    REQUIRE(agrees(reduce(name, x, {draw.axes(layout.rank()), round % 2 == 0})));
  }
}

TEST_CASE("an empty reduction gives the op's identity, or is refused", "[reduce]") {
  Sampler draw(8);
  for (const Shape& shape : degenerate_shapes()) {
    const int rank = static_cast<int>(shape.size());
    std::vector<Axes> choices = every_subset(rank > 3 ? 3 : rank);
    if (rank > 3) choices.push_back({31, 5, -2});
    for (const CoveredOp& op : kOps) {
      for (const Dtype dtype : {ND4J_BOOL, ND4J_INT16, ND4J_FLOAT16, ND4J_FLOAT64}) {
        const Array x = input_for(op.name, draw, dtype, f_order(shape));
        REQUIRE(agrees(reduce(op.name, x)));
        for (const Axes& axes : choices) REQUIRE(agrees(reduce(op.name, x, {axes, true})));
      }
    }
  }
}

TEST_CASE("the dtype option casts each element before it is reduced", "[reduce]") {
  Sampler draw(9);
  for (const Dtype source : kDtypes) {
    const Array x(source, c_order({6, 70}), draw.uniform(420, -3, 3));
    for (const Dtype dtype : kDtypes) {
      for (const int32_t axis : {0, 1}) {
        REQUIRE(agrees(reduce("sum", x, {Axes{axis}, false, dtype})));
        for (const char* name : {"mean", "var", "std"}) {
          if (is_float(dtype)) REQUIRE(agrees(reduce(name, x, {Axes{axis}, false, dtype})));
        }
      }
      REQUIRE(agrees(reduce("prod", x, {Axes{0}, false, dtype})));
    }
  }
}

TEST_CASE("a reduction's result goes to the output under same_kind", "[reduce]") {
  Sampler draw(10);
  for (const CoveredOp& op : kOps) {
    for (const Dtype dtype : kDtypes) {
      const Array x = input_for(op.name, draw, dtype, c_order({21, 21}));
      for (const Dtype output : kDtypes) {
        const Call call = reduce(op.name, x, along({output % 2}));
        REQUIRE(agrees(call, Array::blank(output, c_order({21}))));
      }
    }
  }
}

TEST_CASE("reductions read any non-zero byte of a bool as true", "[reduce]") {
  for (const Values& bytes : {Values{2, 4, 128, 255, 1}, Values{0, 2, 0, 1, 255, 128}}) {
    const Array x = Array(ND4J_UINT8, c_order({131, 67}), bytes).reinterpreted(ND4J_BOOL);
    for (const CoveredOp& op : kOps) {
      for (const Axes& axes : every_subset(2)) REQUIRE(agrees(reduce(op.name, x, along(axes))));
    }
  }
}

}  // namespace
}  // namespace conformance
