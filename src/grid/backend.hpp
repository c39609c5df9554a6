// A chain of fused calls, as a backend gets it: a short program to run for every element.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/function_ref.hpp"
#include "dtype/scalar.hpp"
#include "elementwise/parameters.hpp"
#include "elementwise/tasks.hpp"
#include "random/backend.hpp"
#include "reduce/task.hpp"

namespace nd4j {

// A call whose loop has more axes than this runs alone.
constexpr int kChainRank = 6;

// The most calls in a chain.
constexpr size_t kChainCalls = 32;

// One value for each of a chain's axes, the innermost first.
using ChainAxes = std::array<int64_t, kChainRank>;

// An operand that is stored shares no memory with another, nor with a reduction's output.
struct ChainOperand {
  std::byte* data;
  DType dtype;
  ChainAxes strides;  // in elements
};

enum class Action : uint8_t {
  load,      // from `operand`, at most once, and before any store to it
  constant,  // `constant`
  cast,      // of the input, which has another dtype
  map,       // `op`, on inputs of its compute type, or on an int64 and a uint64 if `mixed_signs`
  where,     // on a bool and two inputs of `dtype`
  drop,      // `draw`, on an input of `dtype`, at the element's number as its position
  store,     // of the input to `operand`, which has its dtype; at most once, and gives no value
};

// Every cast and rounding is an instruction of its own, and every value is used.
struct Instruction {
  Action action;
  DType dtype;  // of its value
  int input_count = 0;
  std::array<int, kMaxOperands - 1> inputs{};  // earlier instructions
  int last_use = 0;  // the last instruction that reads its value; their count for a reduction
  int operand = 0;
  Element constant{false};
  const Op* op = nullptr;
  MixedSigns mixed_signs = MixedSigns::none;
  MapParameters parameters{};
  const Draw* draw = nullptr;
};

// The reduction of one value, which has the op's compute type.
struct ChainReduction {
  int value;
  const Op* op;
  Signature signature;
  int64_t count;
  double correction;

  // It has the chain's axes. Its input has no memory, and an offset in it is an element's number.
  LoopPlan plan;

  ReduceTask task() const { return {*op, signature, signature.compute, count, correction, plan}; }
};

// Elements are numbered along the axes, the innermost fastest.
struct Chain {
  int rank = 0;
  ChainAxes extents{};
  int64_t length = 0;
  int64_t unread_length = 0;  // how many elements go to each output before any is read back
  std::vector<ChainOperand> operands;
  std::vector<Instruction> instructions;
  std::optional<ChainReduction> reduction;
};

namespace backend {

// A chain that is declined is cut in two, down to single calls, which run as they do with no grid.
bool takes(const Chain& chain);

// If it refuses for lack of memory, it has written nothing.
void run(Context& context, const Chain& chain);

// The size of a band of rows that stays in cache from pass to pass; 0 where bands do not pay.
extern const int64_t kBandBytes;

// Calls run(context for that band, band) for each, in any order and on any threads.
void for_each_band(Context& context, int64_t count, FunctionRef<void(Context&, int64_t)> run);

}  // namespace backend
}  // namespace nd4j
