// The random ops as docs/random.md defines them, on a Philox of the suite's own.
#pragma once

#include <array>
#include <optional>

#include "harness/call.hpp"

namespace conformance {

struct State {
  uint64_t seed;
  uint64_t offset;

  bool operator==(const State&) const = default;
};

using Quad = std::array<uint32_t, 4>;
using Parameters = std::vector<nd4j_scalar>;

Quad philox(Quad counter, std::array<uint32_t, 2> key);

// Word `position`, of `bits` bits, in one attempt's stream.
uint64_t random_word(State state, int bits, int64_t position, uint32_t attempt = 0);

// A null generator is the default context's.
State state_of(nd4j_generator* generator);
void set_state(nd4j_generator* generator, State state);

// Each execution first gives the default generator `state`. There is no oracle for binomial.
Call draw(const std::string& name, State state, const Parameters& parameters, Dtype dtype,
          const Shape& shape);

// The legacy form goes through nd4j_exec_transform.
Call drop(const std::string& name, State state, const Array& x, double keep);

}  // namespace conformance
