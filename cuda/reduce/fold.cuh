// The one reduction kernel. A Folder tells it what to do with patches and states: usually
// FixedFolder, which joins a reducer of src/ops/reducers.hpp, a source of elements (sources.cuh)
// and a sink whose write(offset, result) stores a result.
#pragma once

#include <cuda_runtime.h>

#include "launch.cuh"
#include "memory/scratch.hpp"
#include "nest.cuh"
#include "ops/reducer_options.hpp"
#include "reduce/patch.cuh"

namespace nd4j::cuda::reduce {

// One launch's Teams. States between two launches are laid out by slice, lane and group.
struct Pass {
  explicit Pass(const Teams& teams)
      : neighbours(teams.neighbours),
        groups(teams.groups),
        blocks(teams.blocks),
        members(teams.members),
        slices(teams.slices) {}

  Divisor<int32_t> neighbours;
  Divisor<int32_t> groups;
  Divisor<int32_t> blocks;
  int members;
  int64_t slices;
  void* states = nullptr;    // written instead of the results, if there are several slices
  int64_t slices_given = 0;  // if not 0, `states` are read instead of the source
};

// Odd, so that the members of a team write to different banks.
ND4J_HOST_DEVICE int states_per_member(int groups, int outputs) { return (groups * outputs) | 1; }

template <class R>
concept FindsPosition = requires(typename R::State state) {
  state.position;
};

// A lane's elements are combined first, so the wide state is touched once for each kSteps of them.
template <class R, class T>
__device__ __forceinline__ typename R::State absorbed(typename R::State state,
                                                      const PatchCuts& patches, const Patch& patch,
                                                      const PatchValues<T>& values, int lane) {
  if constexpr (FindsPosition<R>) {
    typename R::Value best = values[0][lane];
    int best_step = 0;
#pragma unroll
    for (int step = 1; step < kSteps; ++step) {
      const bool better = patch.has(step, lane) && R::beats(values[step][lane], best);
      best = better ? values[step][lane] : best;
      best_step = better ? step : best_step;
    }
    const int64_t position = patch.place.position + lane * patches.lanes.step.position_stride +
                             best_step * patches.depth.step.position_stride;
    return patch.has(0, lane) ? R::merge(state, {best, position}) : state;
  } else if constexpr (functors::TakesBatches<R>) {
    double batch[kSteps];
    int count = 0;
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      batch[step] = values[step][lane];
      count += patch.has(step, lane) ? 1 : 0;
    }
    return count > 0 ? R::merge(state, R::of_batch(batch, count)) : state;
  } else {
    static_assert(kSteps == 4);
    const auto at = [&](int step) {
      const auto partial = functors::lifted<R>(values[step][lane]);
      return patch.has(step, lane) ? partial : R::neutral();
    };
    return R::absorb(state, R::combine(R::combine(at(0), at(1)), R::combine(at(2), at(3))));
  }
}

// Merges `rows` rows of `width` states in shared memory into the first, four at a time. All threads
// share the work, so a team of any size keeps whole warps busy.
template <class Folder>
__device__ __forceinline__ void merge_rows(const Folder& folder, typename Folder::State* states,
                                           int rows, int width) {
  __syncthreads();
  while (rows > 1) {
    const int end = rows * width;
    rows = (rows + 3) / 4;
    const int span = rows * width;
#pragma unroll 1
    for (int i = static_cast<int>(threadIdx.x); i < span; i += static_cast<int>(blockDim.x)) {
      auto state = states[i];
#pragma unroll
      for (int other = 1; other < 4; ++other) {
        if (i + other * span < end) state = folder.merge(state, states[i + other * span]);
      }
      states[i] = state;
    }
    __syncthreads();
  }
}

template <class R, class Source, class Sink>
struct FixedFolder {
  using State = typename R::State;
  static constexpr int kMostThreads = kThreads;

  // Left to choose its own number of registers, ptxas spills. Wide states need more of them, and so
  // do elements that are lifted.
  static constexpr bool kLifts = requires { R::lift; };
  static constexpr int kResidentBlocks = std::min(
      Source::kResidentBlocks, sizeof(State) <= 8 ? (kLifts ? 3 : 4) : (FindsPosition<R> ? 3 : 2));

  // Whether absorb() uses shared memory, which the states take over afterwards.
  static constexpr bool kUsesShared = false;

  __device__ __forceinline__ static State start() { return R::start(); }
  __device__ __forceinline__ static State merge(State a, State b) { return R::merge(a, b); }

  __device__ __forceinline__ void absorb(State (&states)[kLanes], const Patches& patches,
                                         const Patch& patch) const {
    PatchValues<typename Source::Value> values;
    source.read(patches, patch, values);
#pragma unroll
    for (int lane = 0; lane < kLanes; ++lane) {
      states[lane] = absorbed<R>(states[lane], patches, patch, values, lane);
    }
  }

  __device__ __forceinline__ void write(int64_t offset, State state) const {
    sink.write(offset, R::finish(state, count));
  }

  Source source;
  Sink sink;
  int64_t count;
};

template <size_t kAxes, class Folder>
__global__ void __launch_bounds__(Folder::kMostThreads, Folder::kResidentBlocks)
    fold_kernel(const __grid_constant__ PatchNest<kAxes> patches, const __grid_constant__ Pass pass,
                const __grid_constant__ Folder folder) {
  using State = typename Folder::State;
  const auto thread = static_cast<int>(threadIdx.x);
  const int run = pass.neighbours.divide(thread);
  const int round = pass.groups.divide(run);
  const int own_group = run - round * pass.groups.value;
  const int member = thread - (run - round) * pass.neighbours.value;
  const int64_t slice = pass.blocks.divide(static_cast<int>(blockIdx.x));
  const int64_t group = (blockIdx.x - slice * pass.blocks.value) * pass.groups.value + own_group;
  const bool exists = group < patches.groups;
  const Place origin = moved({}, patches, 0, patches.kept_rank, exists ? group : 0);
  const auto between_launches = [&](int64_t of_slice, int lane) -> State& {
    return static_cast<State*>(
        pass.states)[(of_slice * patches.outputs + lane) * patches.groups + group];
  };

  State states[kLanes];
#pragma unroll
  for (State& state : states) state = folder.start();
  if (pass.slices_given == 0) {
    const int64_t end = exists ? patches.per_group : 0;
#pragma unroll 1
    for (int64_t i = slice * pass.members + member; i < end; i += pass.slices * pass.members) {
      const Patch patch(patches, moved(origin, patches, patches.kept_rank, patches.rank, i));
      folder.absorb(states, patches, patch);
    }
    if (patches.outputs == 1) {
      states[0] =
          folder.merge(folder.merge(states[0], states[1]), folder.merge(states[2], states[3]));
    }
  } else if (exists) {
#pragma unroll 1
    for (int64_t i = member; i < pass.slices_given; i += pass.members) {
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) {
        if (lane < patches.outputs)
          states[lane] = folder.merge(states[lane], between_launches(i, lane));
      }
    }
  }

  if constexpr (Folder::kUsesShared) __syncthreads();
  State* const shared = shared_memory<State>();
  const int width = states_per_member(pass.groups.value, patches.outputs);
#pragma unroll
  for (int lane = 0; lane <= kLanes; ++lane) {
    const int column = lane * pass.groups.value + own_group;
    if (column < width) {
      shared[member * width + column] = lane < kLanes ? states[lane % kLanes] : folder.start();
    }
  }
  if (pass.members > 1) merge_rows(folder, shared, pass.members, width);

  if (!exists) return;
  const int outputs = pass.slices > 1 || patches.outputs == 1
                          ? patches.outputs
                          : elements_in(patches.lanes, origin.along_lanes);
#pragma unroll 1
  for (int lane = member; lane < outputs; lane += pass.members) {
    const State state = shared[lane * pass.groups.value + own_group];
    if (pass.slices > 1) {
      between_launches(slice, lane) = state;
    } else {
      folder.write(origin.offsets[0] + lane * patches.lanes.step.strides[0], state);
    }
  }
}

// `folder_bytes` is the shared memory that the folder uses in a block of these teams.
template <size_t kAxes, class Folder>
void run_folder(Context& context, const PatchNest<kAxes>& patches, const Teams& teams,
                const Folder& folder, size_t folder_bytes = 0) {
  constexpr int64_t kStateBytes = sizeof(typename Folder::State);
  const auto run = [&](const Teams& crew, void* states, int64_t slices_given) {
    Pass pass(crew);
    pass.states = states;
    pass.slices_given = slices_given;
    const size_t bytes =
        kStateBytes * crew.members * states_per_member(crew.groups, patches.outputs);
    launch(context,
           {crew.blocks * crew.slices, crew.groups * crew.members, std::max(bytes, folder_bytes)},
           fold_kernel<kAxes, Folder>, patches, pass, folder);
  };
  if (teams.slices == 1) {
    run(teams, nullptr, 0);
    return;
  }
  const Scratch states(context, teams.slices * patches.groups * patches.outputs * kStateBytes);
  run(teams, states.data(), 0);
  run(teams_to_merge(patches, teams.slices, Folder::kMostThreads), states.data(), teams.slices);
}

// `patches` are the plan's, and `count` is the number of elements for each output.
template <class R, class Source, class Sink>
void fold(Context& context, const LoopPlan& plan, const Patches& patches, int64_t count,
          const Source& source, const Sink& sink) {
  run_folder(context, patches, teams_to_fold(plan, patches, kThreads),
             FixedFolder<R, Source, Sink>{source, sink, count});
}

}  // namespace nd4j::cuda::reduce
