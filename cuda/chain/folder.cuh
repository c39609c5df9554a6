// Lets the reduction kernel fold what a program computes, with a reducer chosen at run time.
#pragma once

#include <cstring>

#include "chain/interpreter.cuh"
#include "chain/reducers.hpp"
#include "destination.cuh"
#include "reduce/fold.cuh"
#include "reduce/sources.cuh"

namespace nd4j::cuda::chain {

static_assert(kLanes == reduce::kLanes);

// The operand of a chain's reduction whose offsets are the elements' numbers.
constexpr int kNumbers = 1;

// Calls visit(entry) for the entry of Reducers at `index`, whose values must fit a Word.
template <class Word, class Visit>
__device__ __forceinline__ void with_reducer(int index, const Visit& visit) {
  int place = 0;
  Reducers::each([&]<class E>(E entry) {
    if constexpr (sizeof(typename E::Value) <= sizeof(Word)) {
      if (place == index) visit(entry);
    }
    ++place;
  });
}

template <class R>
__device__ __forceinline__ typename R::State opened(AnyState any) {
  typename R::State state;
  std::memcpy(&state, &any, sizeof state);
  return state;
}

template <class State>
__device__ __forceinline__ AnyState closed(State state) {
  AnyState any{};
  std::memcpy(&any, &state, sizeof state);
  return any;
}

// Out of line, because the kernel merges in many places.
template <class Word>
[[gnu::noinline]] __device__ AnyState merge_states(int reducer, AnyState a, AnyState b) {
  with_reducer<Word>(reducer, [&]<class E>(E) {
    using R = typename E::Reducer;
    a = closed(R::merge(opened<R>(a), opened<R>(b)));
  });
  return a;
}

template <class Word>
struct Folder {
  using State = AnyState;
  static constexpr int kMostThreads = kChainThreads;
  static constexpr int kResidentBlocks = 3;  // with more, ptxas spills
  static constexpr bool kUsesShared = true;

  __device__ __forceinline__ State start() const { return reducer.start; }
  __device__ __forceinline__ State merge(State a, State b) const {
    return merge_states<Word>(reducer.index, a, b);
  }

  // A patch is one tile, or two where words are wide.
  __device__ __forceinline__ void absorb(State (&states)[kLanes], const reduce::PatchCuts& patches,
                                         const reduce::Patch& patch) const {
    unsigned left = 0;
#pragma unroll
    for (int step = 0; step < reduce::kSteps; ++step)
      left |= ((1U << patch.lanes[step]) - 1) << step * kLanes;
    constexpr int kCount = kRows<Word> * kLanes;
    auto first = static_cast<uint32_t>(patch.place.offsets[kNumbers]);
    int64_t position = patch.place.position;
#pragma unroll 1
    for (; left != 0; left >>= kCount) {
      const Tile tile{first, left & ((1U << kCount) - 1)};
      absorb_tile(states, patches, patch, position, tile, interpret<Word>(program, ports, tile));
      first += kRows<Word> * ports.spacing.rows;
      position += kRows<Word> * patches.depth.step.position_stride;
    }
  }

  __device__ __forceinline__ void write(int64_t offset, State state) const {
    with_reducer<Word>(reducer.index, [&]<class E>(E) {
      using R = typename E::Reducer;
      z.write(offset, reduce::flipped(R::finish(opened<R>(state), count), reducer.result_mask));
    });
  }

  Program program;
  Ports ports;
  AnyReducer reducer;
  Destination z;
  int64_t count;

 private:
  // `part` becomes a patch that has only the tile's rows.
  __device__ __forceinline__ void absorb_tile(State (&states)[kLanes],
                                              const reduce::PatchCuts& patches, reduce::Patch part,
                                              int64_t position, Tile tile,
                                              const TileValues<Word>& words) const {
    part.place.position = position;
#pragma unroll
    for (int step = 0; step < reduce::kSteps; ++step) {
      part.lanes[step] =
          step < kRows<Word> ? __popc(tile.inside >> step * kLanes & ((1U << kLanes) - 1)) : 0;
    }
    with_reducer<Word>(reducer.index, [&]<class E>(E) {
      using R = typename E::Reducer;
      reduce::PatchValues<typename E::Value> values{};
#pragma unroll
      for (size_t i = 0; i < words.size(); ++i) {
        values[i / kLanes][i % kLanes] =
            reducer.keys.key_of(from_word<typename E::Value>(words[i]));
      }
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) {
        states[lane] =
            closed(reduce::absorbed<R>(opened<R>(states[lane]), patches, part, values, lane));
      }
    });
  }
};

}  // namespace nd4j::cuda::chain
