// Runs a program on one thread's tile. All threads take the same branches, and none waits for
// another.
#pragma once

#include "chain/steps.cuh"
#include "launch.cuh"

namespace nd4j::cuda::chain {

// A thread's own slots. A warp's packets lie side by side, so no two threads want one bank.
template <class Word>
class Slots {
 public:
  __device__ __forceinline__ explicit Slots(const Program& program)
      : program_(program),
        first_(threadIdx.x / kWarp * program.slot_count * kParts * kWarp + threadIdx.x % kWarp) {}

  // A slot's values, or a constant.
  __device__ __forceinline__ TileValues<Word> fetch(uint8_t source) const {
    TileValues<Word> values;
    if (source >= kFirstConstant) {
      const auto constant = static_cast<Word>(program_.constants[source - kFirstConstant]);
#pragma unroll
      for (Word& value : values) value = constant;
    } else {
#pragma unroll
      for (int i = 0; i < kParts; ++i) {
        const Part part = parts_of(source)[i * kWarp];
#pragma unroll
        for (int j = 0; j < kPartWords; ++j) values[i * kPartWords + j] = part.values[j];
      }
    }
    return values;
  }

  __device__ __forceinline__ void keep(uint8_t slot, const TileValues<Word>& values) const {
#pragma unroll
    for (int i = 0; i < kParts; ++i) {
      Part part;
#pragma unroll
      for (int j = 0; j < kPartWords; ++j) part.values[j] = values[i * kPartWords + j];
      parts_of(slot)[i * kWarp] = part;
    }
  }

 private:
  static constexpr int kParts = kSlotBytes / kPacketBytes;
  static constexpr int kPartWords = kPacketBytes / sizeof(Word);
  using Part = Packet<Word, kPartWords>;

  __device__ __forceinline__ Part* parts_of(uint8_t slot) const {
    return shared_memory<Part>() + (first_ + (slot - kFirstSlot) * kParts * kWarp);
  }

  const Program& program_;
  unsigned first_;
};

// The tile has an element. Returns what the last step left in the registers.
template <class Word>
__device__ __forceinline__ TileValues<Word> interpret(const Program& program, const Ports& ports,
                                                      Tile tile) {
  const Slots<Word> slots(program);
  TileValues<Word> x{};
#pragma unroll 1
  for (int now = 0; now < program.step_count; ++now) {
    const Step step = program.steps[now];
    if (step.code == Code::pairwise || step.code == Code::where) {
      const TileValues<Word> y = step.inputs[1] == kHeld ? x : slots.fetch(step.inputs[1]);
      if (step.inputs[0] != kHeld) x = slots.fetch(step.inputs[0]);
      if (step.code == Code::pairwise) {
        map<PairwiseOps, Word>(program, step, x, y);
      } else {
        x = Choose{}(slots.fetch(step.inputs[2]), x, y);
      }
    } else if (step.code == Code::load) {
      x = ports.load<Word>(step.index, tile);
    } else {
      if (step.inputs[0] != kHeld) x = slots.fetch(step.inputs[0]);
      if (step.code == Code::store) {
        ports.store<Word>(step.index, tile, x);
      } else if (step.code == Code::transform) {
        map<TransformOps, Word>(program, step, x);
      } else if (step.code == Code::cast) {
        cast_tile<Word>(step.dtype, DType{step.detail}, x);
      } else {
        const Drop& drop = program.drops[step.index];
        drop_tile<Word>(step, drop, kept_in_tile(drop, ports.spacing, tile), x,
                        std::make_index_sequence<std::variant_size_v<random::Distribution>>());
      }
    }
    if (step.kept != kHeld) slots.keep(step.kept, x);
  }
  return x;
}

}  // namespace nd4j::cuda::chain
