// A reduce3 is the reduction kernel with a folder that reads two inputs.
#include "destination.cuh"
#include "ops/reducers.hpp"
#include "reduce/fold.cuh"
#include "reduce/sources.cuh"
#include "reduce3/backend.hpp"
#include "reduce3/metric.cuh"

namespace nd4j::cuda::reduce3 {
namespace {

using reduce::kLanes;

// X and Y are sources, as for a reduction. Their elements are summed as T.
template <class T, int kSums, class X, class Y>
struct PairFolder {
  using Sum = functors::Sum<T>;
  struct State {
    typename Sum::State sums[kSums];
  };

  // Wide states leave shared memory for fewer threads. Two patches need many registers.
  static constexpr int kMostThreads = sizeof(State) <= 16 ? kThreads : kThreads / 2;
  static constexpr int kResidentBlocks = sizeof(State) == 16 && sizeof(T) == 8 ? 1 : 2;
  static constexpr bool kUsesShared = false;

  __device__ __forceinline__ static State start() {
    State state;
#pragma unroll
    for (auto& sum : state.sums) sum = Sum::start();
    return state;
  }

  __device__ __forceinline__ static State merge(State a, const State& b) {
#pragma unroll
    for (int s = 0; s < kSums; ++s) a.sums[s] = Sum::merge(a.sums[s], b.sums[s]);
    return a;
  }

  __device__ __forceinline__ void absorb(State (&states)[kLanes], const reduce::Patches& patches,
                                         const reduce::Patch& patch) const {
    reduce::PatchValues<typename X::Value> xs;
    reduce::PatchValues<typename Y::Value> ys;
    x.read(patches, patch, xs);
    y.read(patches, patch, ys);
    reduce::for_each_element([&](int step, int lane) {
      if (!patch.has(step, lane)) xs[step][lane] = ys[step][lane] = 0;
    });
    T sums[kLanes][kSums] = {};
    with_metric<T, kSums, false>(op, [&]<class Metric>(Metric) {
      reduce::for_each_element([&](int step, int lane) {
        Metric::Terms::template add<TermMath<T>, T>(sums[lane], xs[step][lane], ys[step][lane]);
      });
    });
#pragma unroll
    for (int i = 0; i < kLanes * kSums; ++i) {
      auto& state = states[i / kSums].sums[i % kSums];
      state = Sum::absorb(state, sums[i / kSums][i % kSums]);
    }
  }

  __device__ __forceinline__ void write(int64_t offset, const State& state) const {
    T sums[kSums];
#pragma unroll
    for (int s = 0; s < kSums; ++s) sums[s] = Sum::finish(state.sums[s], count);
    with_metric<T, kSums, false>(
        op, [&]<class Metric>(Metric) { z.write(offset, Metric::finish(sums, count)); });
  }

  X x;
  Y y;
  Destination z;
  int op;
  int64_t count;
};

template <class T, int kSums, class X, class Y>
void fold_pairs(Context& context, const Reduce3Task& task, const reduce::Patches& patches,
                const X& x, const Y& y) {
  using Folder = PairFolder<T, kSums, X, Y>;
  const LoopPlan& plan = task.plan;
  const Destination z = destination(plan.data[0], plan.dtypes[0], task.types.result);
  reduce::run_folder(context, patches, reduce::teams_to_fold(plan, patches, Folder::kMostThreads),
                     Folder{x, y, z, task.op.number, task.count});
}

// Two inputs of float32 or of float64 have kernels of their own. All other floats sum in float64.
template <int kSums>
void fold_sums(Context& context, const Reduce3Task& task) {
  const LoopPlan& plan = task.plan;
  const reduce::Patches patches = reduce::cut_into_patches(plan);
  const auto both_are = [&](DType dtype) {
    return plan.dtypes[1] == dtype && plan.dtypes[2] == dtype;
  };
  const auto typed = [&]<class Element, class T>(Element, T) {
    fold_pairs<T, kSums>(context, task, patches, reduce::Typed<Element, Element, 1>(plan, patches),
                         reduce::Typed<Element, Element, 2>(plan, patches));
  };
  const auto converted = [&]<class T>(T) {
    fold_pairs<T, kSums>(context, task, patches, reduce::Converted<T, 1>(plan, task.types.rounded),
                         reduce::Converted<T, 2>(plan, task.types.rounded));
  };
  using Single =
      std::conditional_t<kSums == terms::Triangle::kSums, terms::Triangle::Number<float>, float>;
  if (both_are(DType::float32)) return typed(float{}, Single{});
  if (both_are(DType::float64)) return typed(double{}, double{});
  if constexpr (kSums == 1) {
    if (task.types.compute == DType::uint64) return converted(uint64_t{});
  }
  converted(double{});
}

}  // namespace
}  // namespace nd4j::cuda::reduce3

void nd4j::backend::reduce3(Context& context, const Reduce3Task& task) {
  using namespace cuda::reduce3;
  const int sums = sum_count<false>(task.op);
  (sums == 1 ? fold_sums<1> : sums == 2 ? fold_sums<2> : fold_sums<4>)(context, task);
}
