#include "kernels/reduce.hpp"

#include <cstring>

#include "ops/reduce_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reduce.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/arg_fold-inl.hpp"
#include "kernels/fold-inl.hpp"
#include "kernels/product_fold-inl.hpp"
#include "kernels/run_fold-inl.hpp"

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

template <class R, class T>
void finish_states(std::byte* __restrict results, const std::byte* __restrict states, int64_t count,
                   Ending ending) {
  auto* to = reinterpret_cast<Stored<typename R::Result>*>(results);
  const auto* from = reinterpret_cast<const typename R::State*>(states);
  for (int64_t i = 0; i < count; ++i) {
    to[i] = functors::finished<R>(from[i], ending.elements, ending.correction);
    if constexpr (kTakesKeys<R, T>) to[i] ^= static_cast<T>(ending.flip);
  }
}

template <bool kAny>
bool are_decided(const std::byte* states, int64_t count) {
  return std::memchr(states, kAny ? 0 : 1, count) == nullptr;
}

template <class R, class T>
constexpr ReduceKernels kernels_of() {
  static_assert(sizeof(typename R::State) <= kMaxStateBytes);
  ReduceKernels kernels{.state_size = sizeof(typename R::State), .finish = finish_states<R, T>};
  if constexpr (requires { typename R::Values; }) {
    kernels.start = start_states<R>;
    kernels.along = ArgFolder<R, T>::along;
    kernels.across = ArgFolder<R, T>::across;
    kernels.merge = merge_states<R>;
  } else {
    using A = typename R::Accumulator;
    kernels.start = start_states<A>;
    if constexpr (requires { Runs<A, T>::fold; }) {
      kernels.along = along_runs<A, T>;
    } else {
      kernels.along = Folder<A, T>::along;
    }
    if constexpr (requires { Runs<A, T>::across; }) {
      kernels.across = Runs<A, T>::across;
    } else {
      kernels.across = Folder<A, T>::across;
    }
    kernels.merge = merge_states<A>;
  }
  if constexpr (std::same_as<typename R::Result, bool>) {
    kernels.settled = are_decided<std::same_as<R, functors::Max<bool>>>;
  }
  return kernels;
}

// Integers share their loops wherever the bits come out the same.
template <template <class> class Reducer, class T>
constexpr ReduceKernels shared_kernels_of() {
  using namespace functors;
  using R = Reducer<T>;
  constexpr bool kInteger = std::integral<T> && !std::same_as<T, bool>;
  constexpr bool kLeast = std::same_as<R, Min<T>> || std::same_as<R, ArgMin<T>>;
  if constexpr (kInteger && (kLeast || std::same_as<R, Max<T>> || std::same_as<R, ArgMax<T>>)) {
    using Key = std::make_signed_t<T>;
    constexpr bool kValue = std::same_as<R, Extreme<T, !kLeast>>;
    auto kernels = kernels_of<std::conditional_t<kValue, Max<Key>, ArgMax<Key>>, Key>();
    const uint64_t sign = std::is_signed_v<T> ? 0 : uint64_t{1} << (8 * sizeof(T) - 1);
    kernels.flip = kLeast ? ~sign : sign;
    return kernels;
  } else if constexpr (std::same_as<R, Sum<uint64_t>> || std::same_as<R, Product<uint64_t>>) {
    return kernels_of<Reducer<int64_t>, int64_t>();
  } else {
    return kernels_of<R, T>();
  }
}

constexpr auto kReductions = [] {
  KernelTable<ReduceOps, ReduceKernels> table{};
  for_each_kernel<ReduceOps>([&]<class Row, class T>(int index, Row, T) {
    table[index][dtype_of<T>] = shared_kernels_of<Row::template Reducer, T>();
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
