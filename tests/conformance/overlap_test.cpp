// The oracles read their inputs before the call, which is the rule for an output that overlaps one.
#include "catch2.hpp"
#include "harness/sampler.hpp"
#include "oracle/assign.hpp"
#include "oracle/pairwise.hpp"
#include "oracle/promotion.hpp"
#include "oracle/reduce.hpp"
#include "oracle/transform.hpp"

namespace conformance {
namespace {

// Each elementwise family in turn writes one view of an array from another.
void require_inputs_read_first(Sampler& draw, const Layout& whole, const Layout& from,
                               const Layout& to) {
  const Dtype dtype = draw.one_of(kOneDtypePerWidth);
  const Values values = draw.values(dtype, 1009);
  const Array condition = draw.array(ND4J_BOOL, c_order(to.shape));
  const auto require = [&](const std::function<Call(const Array& x, const Array& z)>& call) {
    const Array base(dtype, whole, values);
    REQUIRE(agrees(call(base.view(from), base.view(to)), base.view(to)));
  };
  require([](const Array& x, const Array& z) { return pairwise("subtract", z, x); });
  require([](const Array& x, const Array& z) { return pairwise("subtract", x, z); });
  require([](const Array& x, const Array&) { return with_scalar("add", x, weak_int(1)); });
  require([](const Array& x, const Array&) { return transform("negative", x); });
  require([&](const Array& x, const Array&) { return copy_as(dtype, x); });
  require([&](const Array& x, const Array& z) { return where(condition, x, z); });
}

TEST_CASE("every elementwise op may write over its own input", "[overlap]") {
  Sampler draw(1);
  for (const Dtype dtype : kDtypes) {
    for (const CoveredOp& op : pairwise_ops()) {
      const Array x = draw.array(dtype, 131);
      const Array y = draw.array(dtype, 131);
      REQUIRE(agrees(pairwise(op.name, x, y), draw.between(0, 1) == 0 ? x : y));
      REQUIRE(agrees(pairwise(op.name, y, y), y));
    }
    for (const CoveredOp& op : transform_ops()) {
      const Array x = draw.array(dtype, 131);
      REQUIRE(agrees(transform(op.name, x), x));
    }
  }
}

TEST_CASE("an output may be its input shifted, reversed or spread out", "[overlap]") {
  Sampler draw(2);
  for (const int64_t length : {2, 70, 5003, 100003}) {
    const Layout whole = c_order({2 * length});
    const Layout front = whole.sliced(0, 0, length);
    for (const Layout& other : {whole.sliced(0, 1, length), whole.sliced(0, length - 1, length),
                                front.flipped(0), whole.sliced(0, 0, length, 2)}) {
      require_inputs_read_first(draw, whole, front, other);
      if (length < 10000) require_inputs_read_first(draw, whole, other, front);
    }
  }
}

TEST_CASE("an output may hold its input's transpose, row, column or element", "[overlap]") {
  Sampler draw(3);
  for (const int64_t side : {2, 17, 70, 300}) {
    const Layout whole = c_order({side, side});
    const Layout row = whole.sliced(0, 1, 1);
    for (const Layout& part :
         {whole.transposed(), row, row.transposed(), whole.sliced(1, 0, 1), row.sliced(1, 0, 1)}) {
      require_inputs_read_first(draw, whole, part, whole);
    }
  }
}

TEST_CASE("any two random views of one array may be input and output", "[overlap]") {
  Sampler draw(4);
  for (int round = 0; round < 200; ++round) {
    const Shape shape = draw.shape(500);
    const Layout from = draw.input_layout(shape);
    const Layout to = draw.output_layout(shape);
    int64_t last = 0;
    for (const Layout& view : {from, to}) {
      for (const int64_t offset : view.offsets()) last = offset > last ? offset : last;
    }
    require_inputs_read_first(draw, c_order({last + 1}), from, to);
  }
}

TEST_CASE("an output may lie over an input of another dtype", "[overlap]") {
  Sampler draw(5);
  for (const int64_t length : {70, 140009}) {
    const Array x = draw.array(ND4J_INT32, length);
    REQUIRE(agrees(copy_as(ND4J_FLOAT32, x), x.reinterpreted(ND4J_FLOAT32)));

    // The narrow input is the first bytes of the wide output.
    const Array z = draw.array(ND4J_INT64, length);
    const Array narrow = z.reinterpreted(ND4J_INT8);
    REQUIRE(agrees(copy_as(ND4J_INT64, narrow), z));
    REQUIRE(agrees(pairwise("add", narrow, narrow), z));
    REQUIRE(agrees(copy_as(ND4J_INT8, z), narrow));
  }
}

TEST_CASE("a reduction may write into its own input", "[overlap]") {
  Sampler draw(6);
  for (const char* name : {"sum", "max", "argmin"}) {
    for (const int64_t side : {3, 70, 400}) {
      for (const int32_t axis : {0, 1}) {
        const Layout last_row{{side}, {1}, (side - 1) * side};
        const Layout first_column_upwards{{side}, {-side}, (side - 1) * side};
        for (const Layout& target : {c_order({side}), last_row, first_column_upwards}) {
          const Array x = draw.array(ND4J_INT64, c_order({side, side}));
          REQUIRE(agrees(reduce(name, x, along({axis})), x.view(target)));
        }
      }
    }
  }
}

}  // namespace
}  // namespace conformance
