#include "kernels/reduce.hpp"

#include "ops/reduce_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reduce.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/arg_fold-inl.hpp"
#include "kernels/fold-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class R>
void start_states(std::byte* states, int64_t count) {
  std::fill_n(reinterpret_cast<typename R::State*>(states), count, R::start());
}

template <class R>
void merge_states(std::byte* __restrict states, const std::byte* __restrict others, int64_t count,
                  [[maybe_unused]] int64_t shift) {
  auto* into = reinterpret_cast<typename R::State*>(states);
  const auto* from = reinterpret_cast<const typename R::State*>(others);
  for (int64_t i = 0; i < count; ++i) {
    auto other = from[i];
    if constexpr (requires { other.position; }) other.position += shift;
    into[i] = R::merge(into[i], other);
  }
}

template <class R>
void finish_states(std::byte* __restrict results, const std::byte* __restrict states, int64_t count,
                   int64_t elements) {
  auto* to = reinterpret_cast<Stored<typename R::Result>*>(results);
  const auto* from = reinterpret_cast<const typename R::State*>(states);
  for (int64_t i = 0; i < count; ++i) to[i] = R::finish(from[i], elements);
}

template <class R, class Loops>
constexpr ReduceKernels kernels_of() {
  static_assert(sizeof(typename R::State) <= kMaxStateBytes);
  return {sizeof(typename R::State), start_states<R>, Loops::along, Loops::across,
          merge_states<R>,           finish_states<R>};
}

constexpr auto kReductions = [] {
  KernelTable<ReduceOps, ReduceKernels> table{};
  for_each_kernel<ReduceOps>([&]<class Row, class T>(int index, Row, T) {
    using R = typename Row::template Reducer<T>;
    if constexpr (Row::family == Family::index_reduce) {
      table[index][dtype_of<T>] = kernels_of<R, ArgFolder<R, T>>();
    } else {
      table[index][dtype_of<T>] = kernels_of<R, Folder<typename R::Accumulator, T>>();
    }
  });
  return table;
}();

const ReduceKernels& find_reduction(int index, DType compute) {
  return kReductions[index][compute];
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_reduction);

const ReduceKernels& reduce_kernels(const Op& op, DType compute) {
  return HWY_DYNAMIC_DISPATCH(find_reduction)(op.index, compute);
}

}  // namespace nd4j::cpu
#endif
