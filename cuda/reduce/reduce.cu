#include "backend.hpp"
#include "destination.cuh"
#include "ops/reduce_ops.hpp"
#include "reduce/extremes.hpp"
#include "reduce/fold.cuh"
#include "reduce/sources.cuh"

namespace nd4j::cuda::reduce {
namespace {

// Hands its states to a sink as they are, so that ops that differ only in the end share a kernel.
template <class R>
struct Unfinished : R {
  __device__ __forceinline__ static typename R::State finish(typename R::State state, int64_t) {
    return state;
  }
};

template <class First, class Second>
struct FinishesAsEither {
  __device__ __forceinline__ void write(int64_t offset, typename First::State state) const {
    z.write(offset, second ? functors::finished<Second>(state, count, correction)
                           : functors::finished<First>(state, count, correction));
  }

  Destination z;
  bool second;
  int64_t count;
  double correction;
};

template <class Row, class Source>
void fold_source(Context& context, const ReduceTask& task, const Patches& patches,
                 const Source& source) {
  using namespace functors;
  using T = typename Source::Value;
  using R = typename Row::template Reducer<T>;
  const LoopPlan& plan = task.plan;
  const Destination z = destination(plan.data[0], plan.dtypes[0], task.signature.result);
  if constexpr (std::derived_from<R, Moments>) {
    const FinishesAsEither<Variance<T>, StandardDeviation<T>> sink{
        z, std::same_as<R, StandardDeviation<T>>, task.count, task.correction};
    fold<Unfinished<Moments>>(context, plan, patches, task.count, source, sink);
  } else if constexpr (std::floating_point<T> && std::derived_from<R, Sum<T>>) {
    const KeyForm keys{.sign = std::same_as<R, Norm1<T>> ? top_bit(dtype_of<T>) : 0};
    const FinishesAsEither<Sum<T>, Mean<T>> sink{z, std::same_as<R, Mean<T>>, task.count, 0};
    fold<Unfinished<Sum<T>>>(context, plan, patches, task.count, Keys<Source>{source, keys}, sink);
  } else {
    fold<R>(context, plan, patches, task.count, source, z);
  }
}

// An input that is read as it is has a kernel of its own. All others share one for each wide type.
template <class Row, class T>
void fold_elements(Context& context, const ReduceTask& task) {
  const LoopPlan& plan = task.plan;
  const Patches patches = cut_into_patches(plan);
  const auto run = [&](const auto& source) { fold_source<Row>(context, task, patches, source); };
  const DType input = plan.dtypes[1];
  if (task.rounded == input || task.rounded == dtype_of<T>) {
    if (input == dtype_of<T>) return run(Typed<T>(plan, patches));
    if constexpr (std::same_as<T, float>) {
      if (input == DType::float16) return run(Typed<Float16, T>(plan, patches));
      if (input == DType::bfloat16) return run(Typed<BFloat16, T>(plan, patches));
    }
  }
  // These work in float64 whatever their elements are.
  using R = typename Row::template Reducer<T>;
  constexpr bool kWide =
      std::derived_from<R, functors::Moments> || std::same_as<R, functors::Norm2<T>>;
  using Float = std::conditional_t<kWide, double, T>;
  // For count_nonzero, whose operand is a bool.
  const DType rounded = std::same_as<T, bool> ? DType::boolean : task.rounded;
  run(Converted<std::conditional_t<std::integral<T>, functors::WideInteger<T>, Float>>(plan,
                                                                                       rounded));
}

template <class Row, class T>
void run_reducer(Context& context, const ReduceTask& task) {
  constexpr Seeks kSought = kSeeks<typename Row::template Reducer<T>, T>;
  if constexpr (kSought == Seeks::no_extreme) {
    fold_elements<Row, T>(context, task);
  } else {
    find_extreme(context, task, kSought);
  }
}

template <class Row>
void run_row(Context& context, const ReduceTask& task) {
  visit_dtype(task.signature.compute, [&]<class T>(T) {
    if constexpr (computes_in(Row::rule, dtype_of<T>)) run_reducer<Row, T>(context, task);
  });
}

}  // namespace
}  // namespace nd4j::cuda::reduce

void nd4j::backend::reduce(Context& context, const ReduceTask& task) {
  // nvcc 13 crashes on for_each_kernel.
  ReduceOps::each([&]<class Row>(Row row) {
    if (row.number == task.op.number) cuda::reduce::run_row<Row>(context, task);
  });
}
