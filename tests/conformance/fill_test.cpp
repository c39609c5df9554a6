#include "catch2.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"
#include "oracle/assign.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

using Info = std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH>;

struct Range {
  nd4j_scalar start;
  nd4j_scalar stop;
  nd4j_scalar step;
  Dtype dtype = 0;

  nd4j_status infer(Info& info) const {
    return nd4j_infer_arange(nullptr, &start, &stop, &step, dtype, info.data());
  }
};

Range whole(Value start, Value stop, Value step) {
  return {weak_int(start), weak_int(stop), weak_int(step)};
}

Range real(Value start, Value stop, Value step) {
  return {weak_float(start), weak_float(stop), weak_float(step)};
}

void require_vector(const Range& range, Dtype dtype, int64_t length) {
  Info info{};
  must(range.infer(info));
  REQUIRE(info[0] == 1);
  REQUIRE(info[1] == length);
  REQUIRE(info[3] == traits(dtype).flags + (length == 0 ? 8 : 0));
}

TEST_CASE("fill casts any scalar to any dtype, and refuses weak integers out of range", "[fill]") {
  for (const Dtype dtype : kDtypes) {
    for (const Dtype source : kDtypes) {
      for (const Value value : special_values(source)) {
        const nd4j_scalar weak = is_float(source) ? weak_float(value) : weak_int(value);
        REQUIRE(agrees(fill(dtype, weak), c_order({3})));
        REQUIRE(agrees(fill(dtype, typed(source, value)), c_order({3})));
      }
    }
    REQUIRE(agrees(fill(dtype, weak_bool(true)), c_order({3})));
    REQUIRE(agrees(fill(dtype, weak_int(0x1p70L)), c_order({3})));
  }
}

TEST_CASE("fill and arange are right on both sides of every size threshold", "[fill][arange]") {
  Sampler draw(1);
  for (const int64_t length : boundary_lengths()) {
    REQUIRE(agrees(fill(draw.one_of(kOneDtypePerWidth), weak_int(7)), c_order({length})));
    const Dtype dtype = length % 2 == 0 ? ND4J_INT32 : ND4J_FLOAT32;
    REQUIRE(agrees(arange(dtype, {length}, weak_int(-5), weak_int(3))));
  }
}

TEST_CASE("arange keeps counting past a million elements", "[arange]") {
  const ScopedThreads threads(1);
  REQUIRE(agrees(arange(ND4J_FLOAT64, {(1 << 20) + 70}, weak_float(0.5), weak_float(0.1))));
}

TEST_CASE("fill and arange write views, counting in C order", "[fill][arange]") {
  std::vector<Shape> shapes = degenerate_shapes();
  shapes.push_back({2, 5, 19});
  for (const Shape& shape : shapes) {
    for (const Layout& layout : output_layouts(shape)) {
      for (const Dtype dtype : kOneDtypePerWidth) {
        REQUIRE(agrees(fill(dtype, weak_int(7)), layout));
        REQUIRE(agrees(arange(dtype, shape, weak_int(2), weak_int(1)), layout));
      }
    }
  }
  REQUIRE(agrees(arange(ND4J_INT64, {601, 499}, weak_int(0), weak_int(1)), f_order({601, 499})));
}

TEST_CASE("arange is exact on integers up to the ends of the dtype, and no further", "[arange]") {
  for (const Dtype dtype : kDtypes) {
    if (is_float(dtype) || dtype == ND4J_BOOL) continue;
    const Traits& type = traits(dtype);
    for (const int64_t length : {34, 35}) {
      REQUIRE(agrees(arange(dtype, {length}, weak_int(type.highest - 99), weak_int(3))));
      REQUIRE(agrees(arange(dtype, {length}, weak_int(type.lowest + 99), weak_int(-3))));
    }
    REQUIRE(
        agrees(arange(dtype, {2}, weak_int(type.lowest), weak_int(type.highest - type.lowest))));
    REQUIRE(agrees(arange(dtype, {5}, weak_int(0), weak_int(0x1p62L))));
  }
}

TEST_CASE("arange with a float takes each sum in float64, then casts it", "[arange]") {
  for (const Dtype dtype : kDtypes) {
    REQUIRE(agrees(arange(dtype, {5000}, weak_float(-200.3), weak_float(0.1))));
    REQUIRE(agrees(arange(dtype, {70}, weak_int(3), weak_float(-0.25))));
  }
}

TEST_CASE("arange inference counts up to but without the stop", "[arange]") {
  require_vector(whole(0, 10, 3), ND4J_INT64, 4);
  require_vector(whole(0, 9, 3), ND4J_INT64, 3);
  require_vector(whole(10, 0, -3), ND4J_INT64, 4);
  require_vector(whole(5, 5, 1), ND4J_INT64, 0);
  require_vector(whole(5, 0, 1), ND4J_INT64, 0);
  require_vector(whole(0x1p62L, 0x1p62L + 3, 1), ND4J_INT64, 3);
  require_vector(whole(INT64_MIN, INT64_MAX, 0x1p62L), ND4J_INT64, 4);
  require_vector(real(0, 1, 0.3), ND4J_FLOAT64, 4);
  require_vector({weak_int(0), weak_float(2.5), weak_int(1)}, ND4J_FLOAT64, 3);
  require_vector({weak_int(0), weak_int(2), weak_int(1), ND4J_FLOAT16}, ND4J_FLOAT16, 2);
}

TEST_CASE("arange inference refuses a zero step and a length that is not finite", "[arange]") {
  Info info{};
  for (const Range& range : {whole(0, 5, 0), real(0, 5, 0), real(0, kInf, 1), real(0, 5, kNan)}) {
    REQUIRE(refuses(ND4J_ERROR_VALUE, "arange", [&] { return range.infer(info); }));
  }
  for (const Range& range : {whole(INT64_MIN, INT64_MAX, 1), real(0, 1e30, 1)}) {
    REQUIRE(refuses(ND4J_ERROR_OVERFLOW, "arange", [&] { return range.infer(info); }));
  }
}

}  // namespace
}  // namespace conformance
