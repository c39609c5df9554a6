// The reducers that can end a chain. One kernel holds them all, and knows each by its place here.
#pragma once

#include <optional>

#include "grid/backend.hpp"
#include "ops/norms.hpp"
#include "reduce/keys.hpp"

namespace nd4j::cuda::chain {

template <template <class> class R, class T>
struct Entry {
  using Reducer = R<T>;
  using Value = T;
};

// Extremes and norm1 work on the keys of reduce/keys.hpp. Integers wrap alike, signed or not.
struct Reducers {
  static constexpr void each(auto&& entry) {
    using namespace functors;
    entry(Entry<Sum, float>{});
    entry(Entry<Mean, float>{});
    entry(Entry<Product, float>{});
    entry(Entry<Norm2, float>{});
    entry(Entry<Min, float>{});
    entry(Entry<ArgMin, float>{});
    entry(Entry<Min, uint32_t>{});
    entry(Entry<ArgMin, uint32_t>{});
    entry(Entry<Sum, double>{});
    entry(Entry<Mean, double>{});
    entry(Entry<Product, double>{});
    entry(Entry<Min, double>{});
    entry(Entry<ArgMin, double>{});
    entry(Entry<Sum, uint64_t>{});
    entry(Entry<Product, uint64_t>{});
    entry(Entry<Min, uint64_t>{});
    entry(Entry<ArgMin, uint64_t>{});
  }
};

// Has room for the State of any of them.
struct alignas(16) AnyState {
  uint64_t words[2];
};

struct AnyReducer {
  int index;
  DType input;  // what the chain's value is cast to
  reduce::KeyForm keys;
  uint64_t result_mask;  // the bits to flip in each result
  AnyState start;
};

// Nothing for an op whose reducer is not in the list. The states of var, std and the float64 norm2
// would take registers from every chain.
std::optional<AnyReducer> reducer_for(const ChainReduction& reduction);

}  // namespace nd4j::cuda::chain
