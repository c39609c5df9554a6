#include <memory>

#include "catch2.hpp"
#include "harness/elements.hpp"
#include "harness/operands.hpp"
#include "harness/sampler.hpp"
#include "harness/settings.hpp"
#include "harness/sizes.hpp"
#include "oracle/promotion.hpp"
#include "oracle/training.hpp"

namespace conformance {
namespace {

constexpr int64_t kHeader = ND4J_THRESHOLD_HEADER;

// Counts, encodes into `layout`, and adds the result to `target`.
void check_round_trip(const Array& x, double threshold, const Layout& layout, const Array& target) {
  CAPTURE(describe(x), threshold, describe(layout), describe(target));
  const int64_t length = length_of(x.shape());
  int64_t count = -1;
  must(count_reaching(x, threshold, &count));
  REQUIRE(count == std::ssize(expect_encoded(x, threshold, length).entries));

  const Encoded expected = expect_encoded(x, threshold, layout.shape[0] - kHeader);
  Values words = encoding(length, expected.threshold, expected.entries);
  words.resize(layout.shape[0]);
  const Array z = Array::blank(ND4J_INT32, layout);
  Verdict written;
  REQUIRE(writes(x, {x.dtype(), x.shape(), expected.residual}, [&] {
    written = writes(z, {ND4J_INT32, z.shape(), words}, [&] { return encode(x, threshold, z); });
    return ND4J_OK;
  }));
  REQUIRE(written);

  const Dtype compute = arithmetic_dtype(target.dtype());
  const auto amount = static_cast<double>(round_to(compute, expected.threshold));
  Values sums = target.values();
  for (const Value entry : expected.entries) {
    Value& sum = sums[static_cast<size_t>(std::abs(entry)) - 1];
    sum = round_to(compute, static_cast<double>(sum) + (entry > 0 ? amount : -amount));
  }
  REQUIRE(
      writes(target, {target.dtype(), target.shape(), sums}, [&] { return decode(z, target); }));
}

TEST_CASE("an encoding has the documented words", "[training]") {
  const Array x(ND4J_FLOAT32, f_order({2, 3}), {0.25, -0.5, 2, kNan, -kInf, 0});
  const Array z = Array::blank(ND4J_INT32, c_order({kHeader + 4}));
  must(encode(x, 0.5, z));
  CHECK(holds(z, {0x4e445401, 6, 3, 0, 0x3fe00000, -0x71dbabfa, -2, 3, -5, 0}));
  CHECK(holds(x, {0.25, 0, 1.5, kNan, -kInf, 0}));
}

TEST_CASE("gradients are encoded and decoded in any layout, dtype and room", "[training]") {
  Sampler draw(1);
  for (int round = 0; round < 300; ++round) {
    const Shape shape = draw.shape(round % 20 == 0 ? 30000 : 600);
    const int64_t length = length_of(shape);
    const Array x = draw.array(draw.one_of(kFloatDtypes), draw.output_layout(shape));
    const Shape room{kHeader + draw.between(0, length + 2)};
    check_round_trip(x, draw.one_of(std::array{0.1, 2.0, 60.0, 100.0}),
                     round % 3 == 0 ? draw.output_layout(room) : c_order(room),
                     draw.array(draw.one_of(kFloatDtypes),
                                draw.output_layout(round % 4 ? shape : Shape{length})));
  }
  for (const Dtype dtype : kFloatDtypes) {
    const Array x(dtype, c_order({200}), special_values(dtype));
    check_round_trip(x, 1, c_order({kHeader + 200}), draw.array(dtype, 200));
  }
}

TEST_CASE("encoding is right on each side of a word, a tile and a thread's share", "[training]") {
  Sampler draw(2);
  for (const int64_t length : {63, 64, 65, 255, 256, 257, 2048, 2049, 4096, 4097}) {
    for (const Dtype dtype : {ND4J_FLOAT32, ND4J_FLOAT64}) {
      check_round_trip(draw.array(dtype, length), 2, c_order({kHeader + length}),
                       draw.array(dtype, length));
    }
  }
  const Values values = draw.uniform(10007, -1, 1);
  for (const auto& [threads, limit] : {std::pair{2, 200000}, {7, 100001}}) {
    const ScopedThreads scope(threads);
    const Layout layout = threads == 2 ? c_order({kThreadedLength}) : f_order({601, 499});
    check_round_trip(Array(ND4J_FLOAT32, layout, values), 0.5, c_order({kHeader + limit}),
                     Array(ND4J_FLOAT32, layout, values));
  }
}

TEST_CASE("a count covers millions of elements, and a broadcast array's repeats", "[training]") {
  const Array row(ND4J_FLOAT32, c_order({1000}), {1, 0, -1, 0, 0});
  int64_t count = 0;
  must(count_reaching(row.view(row.layout().broadcast_to({2200, 1000})), 1, &count));
  CHECK(count == 2200 * 400);
}

TEST_CASE("positions near 2^31 are decoded, and elements that far apart encoded", "[training]") {
  constexpr int64_t kLength = int64_t{15} << 27;  // leaves some of the shim's 4 GiB
  void* memory = nullptr;
  must(nd4j_allocate(nullptr, 2 * kLength, &memory));
  const std::unique_ptr<void, decltype(&nd4j_free)> owner(memory, nd4j_free);
  const uint16_t zero = 0;
  must(nd4j_upload(nullptr, memory, &zero, sizeof zero));
  must(nd4j_upload(nullptr, static_cast<uint16_t*>(memory) + kLength - 1, &zero, sizeof zero));
  const Array encoded(ND4J_INT32, encoding(kLength, 1, {1, -kLength}));
  must(nd4j_exec_threshold_decode(nullptr, encoded.data(), encoded.info(), memory,
                                  shape_info(ND4J_FLOAT16, c_order({kLength})).data()));
  const nd4j_scalar one = weak_int(1);
  must(nd4j_exec_threshold_encode(nullptr, memory,
                                  shape_info(ND4J_FLOAT16, {{2}, {kLength - 1}}).data(), &one,
                                  encoded.data(), encoded.info()));
  CHECK(holds(encoded, encoding(2, 1, {1, -2})));
}

TEST_CASE("an encoding may lie in its own target", "[training]") {
  const Array words(ND4J_INT32, encoding(9, 0x1p-140, {-7, 8, 9}));
  const Array target = words.reinterpreted(ND4J_FLOAT32);
  must(decode(words, target));
  CHECK(target.values()[8] == 0x1p-140L + 9 * 0x1p-149L);
}

TEST_CASE("a damaged encoding is refused before anything is written", "[training]") {
  const Array z(ND4J_FLOAT32, counting(9));
  const auto refused = [&](const Values& words, const char* mention,
                           nd4j_status status = ND4J_ERROR_VALUE) {
    return refuses(z, status, mention, [&] { return decode(Array(ND4J_INT32, words), z); });
  };
  const Values good = encoding(9, 0.5, {1, -4, 9});
  for (size_t word = 0; word < good.size(); ++word) {
    for (int bit = 0; bit < 32; ++bit) {
      Values bad = good;
      bad[word] = wrap_to(ND4J_INT32, as_integer(bad[word]) ^ Int128{1} << bit);
      REQUIRE(decode(Array(ND4J_INT32, bad), z) != ND4J_OK);
    }
  }
  CHECK(holds(z, counting(9)));
  CHECK(refused({good.begin(), good.end() - 1}, "claims 3 entries"));
  CHECK(refused({good.begin(), good.begin() + 5}, "at least 6 words"));
  CHECK(refused(Values(9, 0), "tag"));
  CHECK(refused(encoding(10, 0.5, {1}), "of 10 elements, but the target has 9"));
  for (const double threshold : Values{0, -1, kInf, kNan}) {
    CHECK(refused(encoding(9, threshold, {1}), "threshold"));
  }
  for (const Value entry : Values{0, 10, -10, INT32_MIN, INT32_MAX}) {
    CHECK(refused(encoding(9, 0.5, {entry, 2}), "entry 0", ND4J_ERROR_INDEX));
    CHECK(refused(encoding(9, 0.5, {1, 2, entry}), "entry 2", ND4J_ERROR_INDEX));
  }
  CHECK(refused(encoding(9, 0.5, {1, 5, -5}), "entry 2 is -5"));
  CHECK(refused(encoding(9, 0.5, {3, 2, 1}), "entry 1 is 2"));
  Values flipped = good;
  flipped.back() = -9;
  CHECK(refused(flipped, "checksum"));

  const Array long_target(ND4J_FLOAT32, c_order({kThreadedLength}), {0});
  Values entries = counting(kThreadedLength + 1);
  entries.erase(entries.begin());
  entries[150003] = entries[290000] = 7;
  const Array encoded(ND4J_INT32, encoding(kThreadedLength, 1, entries));
  CHECK(refuses(long_target, ND4J_ERROR_VALUE, "entry 150003 ",
                [&] { return decode(encoded, long_target); }));
}

TEST_CASE("threshold encoding refuses bad arguments", "[training]") {
  const Array x(ND4J_FLOAT16, c_order({3, 4}), {1});
  const Array z = Array::blank(ND4J_INT32, c_order({20}));
  const auto refused = [&](const Array& from, double threshold, const Array& to, nd4j_status status,
                           const char* mention) {
    return refuses(to, status, mention, [&] { return encode(from, threshold, to); });
  };
  for (const double threshold : Values{0, -1, kInf, kNan, 1e-9, 1e6}) {
    CHECK(refused(x, threshold, z, ND4J_ERROR_VALUE, "not positive and finite in float16"));
  }
  CHECK(refused(Array(ND4J_INT32, counting(3)), 1, z, ND4J_ERROR_TYPE, "int32"));
  CHECK(refused(x, 1, Array::blank(ND4J_INT64, c_order({20})), ND4J_ERROR_TYPE, "int64"));
  CHECK(refused(x, 1, z.view(c_order({5})), ND4J_ERROR_VALUE, "(5,)"));
  CHECK(refused(x, 1, z.view(c_order({2, 10})), ND4J_ERROR_VALUE, "(2,10)"));
  CHECK(refused(x.view({{3, 4}, {0, 1}}), 1, z, ND4J_ERROR_VALUE, "overlap"));
  CHECK(refused(z.reinterpreted(ND4J_FLOAT32), 1, z, ND4J_ERROR_VALUE, "x overlaps z"));
  const Array huge = x.view({{int64_t{1} << 31}, {0}});
  int64_t count = 0;
  CHECK(refused(huge, 1, z, ND4J_ERROR_OVERFLOW, "2^31"));
  CHECK(refuses(ND4J_ERROR_OVERFLOW, "2^31", [&] { return count_reaching(huge, 1, &count); }));
  CHECK(refuses(ND4J_ERROR_VALUE, "count is null", [&] { return count_reaching(x, 1, nullptr); }));
  CHECK(holds(x, Values(12, 1)));

  const nd4j_scalar one = weak_int(1);
  CHECK(refuses_bad_operands("threshold_encode", {x, z}, [&](const Operands& given) {
    return nd4j_exec_threshold_encode(nullptr, given[0].data, given[0].info, &one, given[1].data,
                                      given[1].info);
  }));
  CHECK(refuses_bad_operands("threshold_decode", {z, x}, [](const Operands& given) {
    return nd4j_exec_threshold_decode(nullptr, given[0].data, given[0].info, given[1].data,
                                      given[1].info);
  }));
}

}  // namespace
}  // namespace conformance
