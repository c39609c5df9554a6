#include <memory>

#include "catch2.hpp"
#include "harness/coverage.hpp"
#include "oracle/promotion.hpp"
#include "oracle/random.hpp"

namespace conformance {
namespace {

auto new_generator() {
  nd4j_generator* generator = nullptr;
  must(nd4j_generator_create(&generator));
  return std::unique_ptr<nd4j_generator, nd4j_status (*)(nd4j_generator*)>(generator,
                                                                           nd4j_generator_destroy);
}

// Over the whole of uint64, an element is its word.
nd4j_status draw_words(nd4j_context* context, nd4j_generator* generator, const Array& z) {
  const std::array bounds{weak_int(0), weak_int(UINT64_MAX)};
  return nd4j_exec_random(context, op_number("integers"), generator, nullptr, nullptr,
                          bounds.data(), 2, z.data(), z.info());
}

TEST_CASE("a call of any size takes one offset from its own generator", "[generator]") {
  const auto generator = new_generator();
  set_state(nullptr, {1, 2});
  State state{5, UINT64_MAX - 1};
  set_state(generator.get(), state);
  for (const int64_t length : {1000, 0, 1}) {
    const Array z = Array::blank(ND4J_UINT64, c_order({length}));
    must(draw_words(nullptr, generator.get(), z));
    if (length != 0) REQUIRE(z.values()[0] == random_word(state, 64, 0));
    ++state.offset;
    REQUIRE(state_of(generator.get()) == state);
  }
  REQUIRE(state_of(nullptr) == State{1, 2});
}

TEST_CASE("reserve gives the state and moves past it", "[generator]") {
  set_state(nullptr, {3, 4});
  State state{};
  must(nd4j_generator_reserve(nullptr, nullptr, &state.seed, &state.offset));
  REQUIRE(state == State{3, 4});
  REQUIRE(state_of(nullptr) == State{3, 5});
}

TEST_CASE("generators and contexts that nobody seeded all differ", "[generator]") {
  REQUIRE(state_of(new_generator().get()).offset == 0);
  REQUIRE(state_of(new_generator().get()).seed != state_of(new_generator().get()).seed);

  set_state(nullptr, {1, 2});
  const Array z = Array::blank(ND4J_UINT64, c_order({1}));
  std::array<State, 2> states{};
  for (State& state : states) {
    nd4j_context* context = nullptr;
    must(nd4j_context_create(&context));
    must(nd4j_generator_get_state(context, nullptr, &state.seed, &state.offset));
    must(draw_words(context, nullptr, z));
    must(nd4j_context_destroy(context));
    REQUIRE(z.values()[0] == random_word(state, 64, 0));
  }
  REQUIRE(states[0].seed != states[1].seed);
  REQUIRE(state_of(nullptr) == State{1, 2});
}

TEST_CASE("null arguments are refused by name", "[generator][bad_input]") {
  set_state(nullptr, {1, 2});
  uint64_t word = 9;
  CHECK(refuses(ND4J_ERROR_VALUE, "generator", [] { return nd4j_generator_create(nullptr); }));
  for (const auto read : {nd4j_generator_get_state, nd4j_generator_reserve}) {
    CHECK(
        refuses(ND4J_ERROR_VALUE, "seed", [&] { return read(nullptr, nullptr, nullptr, &word); }));
    CHECK(refuses(ND4J_ERROR_VALUE, "offset",
                  [&] { return read(nullptr, nullptr, &word, nullptr); }));
  }
  const Array z = Array::blank(ND4J_FLOAT32, c_order({3}));
  CHECK(refuses(z, ND4J_ERROR_VALUE, "parameters", [&] {
    return nd4j_exec_random(nullptr, op_number("normal"), nullptr, nullptr, nullptr, nullptr, 2,
                            z.data(), z.info());
  }));
  CHECK(word == 9);
  CHECK(state_of(nullptr) == State{1, 2});
  CHECK(nd4j_generator_destroy(nullptr) == ND4J_OK);
}

}  // namespace
}  // namespace conformance
