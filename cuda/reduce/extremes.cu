#include "reduce/extremes.hpp"

#include "destination.cuh"
#include "ops/reducers.hpp"
#include "reduce/fold.cuh"
#include "reduce/sources.cuh"

namespace nd4j::cuda::reduce {
namespace {

struct KeysToElements {
  template <class T>
  __device__ __forceinline__ void write(int64_t offset, T key) const {
    z.write(offset, flipped(key, mask));
  }

  Destination z;
  uint64_t mask;
};

}  // namespace

void find_extreme(Context& context, const ReduceTask& task, Seeks seeks) {
  const LoopPlan& plan = task.plan;
  const Patches patches = cut_into_patches(plan);
  // The cast to a float keeps the order of magnitudes, so it can wait until the largest is found.
  const bool of_truths = task.signature.operand == DType::boolean;
  const KeyForm keys = keys_for(seeks, of_truths ? DType::boolean : compute_dtype(plan.dtypes[1]));
  const Destination z = destination(plan.data[0], plan.dtypes[0], task.signature.result);
  const auto find_value = [&]<class Source>(const Source& source) {
    fold<functors::Min<typename Source::Value>>(context, plan, patches, task.count,
                                                Keys<Source>{source, keys},
                                                KeysToElements{z, keys.flip});
  };
  // `any` and `all` of numbers.
  if (of_truths && plan.dtypes[1] != DType::boolean) {
    find_value(Converted<uint32_t>(plan, DType::boolean));
    return;
  }
  visit_dtype(plan.dtypes[1], [&]<class T>(T) {
    constexpr bool kInteger = std::integral<T> && !std::same_as<T, bool>;
    using Key =
        std::conditional_t<std::integral<T>, std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>,
                           std::conditional_t<sizeof(T) == 8, double, float>>;
    using Source = Typed<std::conditional_t<kInteger, BitsOf<T>, T>, Key>;
    const Source source(plan, patches);
    if (task.op.family == Family::index_reduce) {
      fold<functors::ArgMin<Key>>(context, plan, patches, task.count, Keys<Source>{source, keys},
                                  z);
    } else {
      find_value(source);
    }
  });
}

}  // namespace nd4j::cuda::reduce
