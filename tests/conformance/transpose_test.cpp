#include "catch2.hpp"
#include "harness/sampler.hpp"
#include "oracle/assign.hpp"

namespace conformance {
namespace {

TEST_CASE("a transposing copy is right across tile edges, at any stride and in batches", "[copy]") {
  Sampler draw(1);
  for (const Dtype dtype : kOneDtypePerWidth) {
    for (const Shape& shape : {Shape{512, 259}, {257, 385}, {9, 2051}, {3, 130, 131}}) {
      const Axes nesting = shape.size() == 2 ? Axes{1, 0} : Axes{2, 0, 1};
      for (const Layout& layout : {nested(shape, nesting), nested(shape, nesting).flipped(1)}) {
        REQUIRE(agrees(copy_as(dtype, draw.array(dtype, layout)), c_order(shape)));
      }
    }
  }
}

}  // namespace
}  // namespace conformance
