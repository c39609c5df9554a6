#include <map>

#include "catch2.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "oracle/training.hpp"

namespace conformance {
namespace {

constexpr State kState{0x0123456789abcdef, 5};

Verdict shuffles(const Array& x, int axis) {
  const Values expected = reordered(x, axis, expect_permutation(kState, x.shape()[axis]));
  const Verdict verdict =
      writes(x, {x.dtype(), x.shape(), expected}, [&] { return shuffle(kState, {x}, {axis}); });
  if (verdict) return {};
  return {describe(x) + " along " + std::to_string(axis) + ": " + verdict.fault};
}

TEST_CASE("a permutation is the documented one, in any integer dtype and layout", "[training]") {
  for (const int64_t length : {0, 1, 2, 3, 31, 257, 1023, 1024, 1025, 2049, 32769}) {
    CHECK(agrees(permutation({static_cast<uint64_t>(length), 9}, ND4J_INT64, length)));
  }
  for (const Dtype dtype : kDtypes) {
    if (is_float(dtype) || dtype == ND4J_BOOL) continue;
    for (const Layout& layout : output_layouts({128})) {
      CHECK(agrees(permutation(kState, dtype, 128), layout));
    }
  }
  CHECK(state_of(nullptr) == State{kState.seed, kState.offset + 1});
}

TEST_CASE("a word that would bias a step is drawn again", "[training]") {
  constexpr int64_t kLength = 200003;
  int64_t redrawn = 0;
  for (int64_t step = 0; step < kLength; ++step) {
    const auto first = static_cast<int64_t>(random_word(kState, 32, step) * (step + 1) >> 32);
    redrawn += first != expect_partner(kState, step) ? 1 : 0;
  }
  REQUIRE(redrawn > 0);
  const ScopedThreads threads(7);
  CHECK(agrees(permutation(kState, ND4J_INT32, kLength)));
}

TEST_CASE("every order of four is equally likely", "[training]") {
  const Array z = Array::blank(ND4J_UINT8, c_order({4}));
  std::map<Values, int> seen;
  for (uint64_t offset = 0; offset < 2400; ++offset) {
    must(permutation({7, offset}, ND4J_UINT8, 4).exec(z));
    ++seen[z.values()];
  }
  double chi_squared = 0;
  for (const auto& [order, count] : seen) chi_squared += (count - 100) * (count - 100) / 100.0;
  CHECK(seen.size() == 24);
  CHECK(chi_squared < 49.7);  // passed with probability 0.001, at 23 degrees of freedom
}

TEST_CASE("arrays of any shapes, layouts and dtypes take one permutation", "[training]") {
  Sampler draw(1);
  for (int round = 0; round < 150; ++round) {
    const int64_t extent = draw.between(0, 40);
    std::vector<Array> xs;
    Axes axes;
    std::vector<Values> expected;
    for (int64_t left = draw.between(1, 3); left > 0; --left) {
      Shape shape = draw.shape(100);
      const auto axis = static_cast<int>(draw.between(0, std::ssize(shape)));
      shape.insert(shape.begin() + axis, extent);
      xs.push_back(draw.array(draw.one_of(kDtypes), draw.output_layout(shape)));
      axes.push_back(axis - round % 2 * static_cast<int>(shape.size()));
      expected.push_back(reordered(xs.back(), axis, expect_permutation(kState, extent)));
    }
    must(shuffle(kState, xs, axes));
    for (size_t i = 0; i < xs.size(); ++i) REQUIRE(holds(xs[i], expected[i]));
    REQUIRE(state_of(nullptr).offset == kState.offset + 1);
  }
}

TEST_CASE("items of every width are shuffled whole, however the threads share them", "[training]") {
  Sampler draw(2);
  for (int64_t width = 1; width <= 131; ++width) {
    REQUIRE(shuffles(draw.array(ND4J_UINT8, c_order({9, width})), 0));
  }
  for (const Dtype dtype : kOneDtypePerWidth) {
    for (const int64_t extent : {15, 16, 511, 512}) {
      REQUIRE(shuffles(draw.array(dtype, c_order({5, extent})), 0));
      REQUIRE(shuffles(draw.array(dtype, c_order({5, extent})), 1));
    }
  }
  const Values values = draw.integers(10007, 0, 2000);
  for (const Shape& shape : {Shape{70, 1301}, {33001, 3}, {3, 40, 517}, {17, 4097}, {9, 8200}}) {
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
      const ScopedThreads threads(axis == 0 ? 7 : 2);
      REQUIRE(shuffles(Array(ND4J_FLOAT32, c_order(shape), values), axis));
    }
  }
  REQUIRE(shuffles(draw.array(ND4J_FLOAT64, c_order(Shape(32, 1))), 7));
}

TEST_CASE("a table's columns are shuffled as separate arrays", "[training]") {
  const Array table(ND4J_FLOAT32, c_order({50, 5}), counting(250));
  const Values expected = reordered(table, 0, expect_permutation(kState, 50));
  const Array features = table.view(table.layout().sliced(1, 0, 4));
  must(shuffle(kState, {features, table.view({{50}, {5}, 4})}, {0, 0}));
  CHECK(holds(table, expected));
}

TEST_CASE("a refused shuffle changes no array, and takes no offset", "[training]") {
  const Array x(ND4J_FLOAT32, c_order({4, 3}), counting(12));
  const Array y(ND4J_INT64, counting(4));
  const auto refused = [&](const std::vector<Array>& xs, const Axes& axes, nd4j_status status,
                           const char* mention) {
    const Verdict verdict = refuses(x, status, mention, [&] { return shuffle(kState, xs, axes); });
    return state_of(nullptr) == kState ? verdict : Verdict{"the generator advanced"};
  };
  CHECK(refused({}, {}, ND4J_ERROR_VALUE, "at least one"));
  CHECK(refused({x}, {}, ND4J_ERROR_VALUE, "axes is null"));
  CHECK(refused({x, y}, {1, 0}, ND4J_ERROR_VALUE, "input 1: axis 0 of shape (4,)"));
  CHECK(refused({x, y}, {0, 1}, ND4J_ERROR_AXIS, "input 1"));
  CHECK(refused({x, y.view(c_order({}))}, {0, 0}, ND4J_ERROR_AXIS, "input 1"));
  CHECK(refused({x, y, x}, {0, 0, 0}, ND4J_ERROR_VALUE, "input 0 overlaps input 2"));
  CHECK(refuses_bad_operands("shuffle", {y, x}, [](const Operands& given) {
    void* xs[] = {given[0].data, given[1].data};
    const int64_t* infos[] = {given[0].info, given[1].info};
    const int32_t axes[] = {0, 0};
    return nd4j_exec_shuffle(nullptr, nullptr, xs, infos, axes, 2);
  }));
}

TEST_CASE("a permutation refuses an output that cannot hold it", "[training]") {
  const Call call = permutation(kState, ND4J_INT64, 0);
  CHECK(refuses(call, Array::blank(ND4J_INT8, c_order({129})), ND4J_ERROR_OVERFLOW));
  CHECK(refuses(call, Array::blank(ND4J_FLOAT32, c_order({4})), ND4J_ERROR_TYPE));
  CHECK(refuses(call, Array::blank(ND4J_INT32, c_order({2, 2})), ND4J_ERROR_VALUE));
  CHECK(state_of(nullptr) == kState);
  CHECK(refuses_bad_operands(
      "permutation", {Array(ND4J_INT32, counting(4))}, [](const Operands& given) {
        return nd4j_exec_permutation(nullptr, nullptr, given[0].data, given[0].info);
      }));
}

}  // namespace
}  // namespace conformance
