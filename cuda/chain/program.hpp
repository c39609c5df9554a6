// A chain as the interpreter runs it. Each step leaves its result in registers, and a value that
// is read from anywhere else is also put in a slot of shared memory.
#pragma once

#include <array>
#include <optional>

#include "grid/backend.hpp"

namespace nd4j::cuda::chain {

// With these limits a kernel's arguments stay under 4 KB.
constexpr int kMaxSteps = 160;
constexpr int kMaxPorts = 16;
constexpr int kMaxConstants = 64;
constexpr int kMaxDrops = 8;
constexpr int kMaxParameterSets = 8;

// The usual block.
constexpr int kChainThreads = 128;

// A thread's share of one slot, and as many slots as half such a block has room for in 48 KB.
constexpr int kSlotBytes = 64;
constexpr int kMaxSlots = 12;

// Where a step finds an input: in the registers, in a slot, or among the constants.
constexpr uint8_t kHeld = 0;
constexpr uint8_t kFirstSlot = 1;
constexpr uint8_t kFirstConstant = kFirstSlot + kMaxSlots;

enum class Code : uint8_t { load, store, cast, transform, pairwise, where, drop };

struct alignas(8) Step {
  Code code;
  DType dtype;     // of its inputs
  uint8_t index;   // of the operand, the op or the dropout
  uint8_t detail;  // a cast's DType, an op's MixedSigns, or a dropout's place in Distribution
  // Last comes a `where`'s condition, never in the registers, or the index of an op's parameters.
  std::array<uint8_t, 3> inputs;
  uint8_t kept;  // the slot that gets its result, or kHeld for none
};

struct Drop {
  random::Stream stream;
  random::Bernoulli keeps;
  std::array<uint64_t, 3> outcome;  // the bytes of the distribution's
};

struct Program {
  // The most threads in a block whose slots fit its shared memory.
  int most_threads() const {
    return 2 * slot_count <= kMaxSlots ? kChainThreads : kChainThreads / 2;
  }
  size_t shared_bytes(int threads) const;

  int step_count = 0;
  int slot_count = 0;
  bool wide = false;  // some value has 8 bytes
  Step steps[kMaxSteps];
  uint64_t constants[kMaxConstants];
  Drop drops[kMaxDrops];
  MapParameters parameters[kMaxParameterSets];  // the first are zeros
};

// Nothing for a chain past the limits. If the chain has a reduction, the program leaves its input
// in the registers, as `reduced_as`.
std::optional<Program> assemble(const Chain& chain, DType reduced_as);

}  // namespace nd4j::cuda::chain
