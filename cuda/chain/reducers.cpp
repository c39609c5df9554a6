#include "chain/reducers.hpp"

#include <cstring>

#include "ops/reduce_ops.hpp"

namespace nd4j::cuda::chain {
namespace {

template <class R>
std::optional<AnyReducer> listed(DType input, reduce::KeyForm keys = {}, uint64_t result_mask = 0) {
  std::optional<AnyReducer> found;
  int index = 0;
  Reducers::each([&]<class E>(E) {
    if constexpr (std::same_as<typename E::Reducer, R>) {
      AnyReducer reducer{index, input, keys, result_mask, {}};
      const auto start = E::Reducer::start();
      static_assert(sizeof start <= sizeof reducer.start);
      std::memcpy(&reducer.start, &start, sizeof start);
      found = reducer;
    }
    ++index;
  });
  return found;
}

template <class Row, class T>
std::optional<AnyReducer> reducer_in() {
  using namespace functors;
  using R = typename Row::template Reducer<T>;
  using Key = std::conditional_t<std::integral<T>,
                                 std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>, T>;
  constexpr reduce::Seeks kSought = reduce::kSeeks<R, T>;
  if constexpr (kSought != reduce::Seeks::no_extreme) {
    const reduce::KeyForm keys = reduce::keys_for(kSought, dtype_of<T>);
    if (Row::family == Family::index_reduce) return listed<ArgMin<Key>>(dtype_of<T>, keys);
    return listed<Min<Key>>(dtype_of<T>, keys, keys.flip);
  } else if constexpr (std::same_as<R, Norm1<T>>) {
    return listed<Sum<T>>(dtype_of<T>, {.sign = reduce::top_bit(dtype_of<T>)});
  } else if constexpr (std::integral<T>) {
    return listed<typename Row::template Reducer<uint64_t>>(dtype_of<WideInteger<T>>);
  } else {
    return listed<R>(dtype_of<T>);
  }
}

}  // namespace

std::optional<AnyReducer> reducer_for(const ChainReduction& reduction) {
  std::optional<AnyReducer> found;
  ReduceOps::each([&]<class Row>(Row row) {
    if (row.number != reduction.op->number) return;
    visit_dtype(reduction.signature.compute, [&]<class T>(T) {
      if constexpr (computes_in(Row::rule, dtype_of<T>)) found = reducer_in<Row, T>();
    });
  });
  return found;
}

}  // namespace nd4j::cuda::chain
