// Every other test checks the inferred shape and dtype. These check the strides.
#include "catch2.hpp"
#include "oracle/assign.hpp"
#include "oracle/pairwise.hpp"
#include "oracle/promotion.hpp"
#include "oracle/reduce.hpp"
#include "oracle/transform.hpp"

namespace conformance {
namespace {

const Shape kShape{2, 3, 4};

Array laid_out(const Layout& layout) { return Array::blank(ND4J_FLOAT32, layout); }

void require_layout(const Call& call, const Layout& layout) {
  CAPTURE(call.name, describe(call.inputs[0]), call.details);
  CHECK(describe(output_for(call).layout()) == describe(layout));
}

TEST_CASE("a new output nests its axes as its inputs do, without gaps", "[inference]") {
  for (const Axes& nesting :
       {Axes{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}) {
    const Layout dense = nested(kShape, nesting);
    const Layout stepped = nested({2, 7, 4}, nesting).sliced(1, 1, 3, 2);
    for (const Layout& layout : {dense, dense.flipped(0), stepped}) {
      const Array x = laid_out(layout);
      for (const Call& call : {transform("exp", x), pairwise("less", x, x), where(x, x, x),
                               with_scalar("add", x, weak_int(1)), copy_as(ND4J_INT8, x)}) {
        require_layout(call, dense);
      }
    }
  }
}

TEST_CASE("a broadcast input has no say along the axes it is stretched over", "[inference]") {
  const Array x = laid_out(f_order(kShape));
  for (const Shape& small : {Shape{}, {4}, {3, 1}, {2, 1, 1}}) {
    require_layout(pairwise("add", x, laid_out(c_order(small))), f_order(kShape));
    require_layout(pairwise("add", laid_out(c_order(small)), x), f_order(kShape));
  }
}

TEST_CASE("inputs that disagree on the order, or have none, give C order", "[inference]") {
  const Array c = laid_out(c_order(kShape));
  const Array f = laid_out(f_order(kShape));
  require_layout(pairwise("add", c, f), c_order(kShape));
  require_layout(pairwise("add", f, c), c_order(kShape));
  require_layout(pairwise("add", laid_out(c_order({3, 1})), laid_out(c_order({4}))),
                 c_order({3, 4}));
}

TEST_CASE("a reduction's output nests the axes it keeps as the input does", "[inference]") {
  for (const char* name : {"sum", "argmax"}) {
    require_layout(reduce(name, laid_out(c_order(kShape)), along({1})), c_order({2, 4}));
    require_layout(reduce(name, laid_out(f_order(kShape)), along({1})), f_order({2, 4}));
    require_layout(reduce(name, laid_out(nested(kShape, {1, 0, 2})), along({-1})), f_order({2, 3}));
  }
}

TEST_CASE("inference may write its answer over an input's shapeInfo", "[inference]") {
  std::vector<int64_t> info = shape_info(ND4J_INT8, c_order({4}));
  info.resize(ND4J_MAX_SHAPE_INFO_LENGTH);
  const Array y = laid_out(c_order({3, 1}));
  must(nd4j_infer_pairwise(nullptr, op_number("add"), info.data(), y.info(), info.data()));
  REQUIRE(describe(Shape{info.begin(), info.begin() + 8}) == "(2,3,4,4,1,8192,1,99)");

  const int32_t axis = 0;
  must(nd4j_infer_reduce(nullptr, op_number("sum"), info.data(), &axis, 1, nullptr, info.data()));
  REQUIRE(describe(Shape{info.begin(), info.begin() + 6}) == "(1,4,1,8192,1,99)");
}

}  // namespace
}  // namespace conformance
