// A metric that a kernel learns of at run time, so that all with as many sums share that kernel.
#pragma once

#include <cuda_runtime.h>

#include "ops/reduce3_ops.hpp"

namespace nd4j::cuda::reduce3 {

template <class T>
struct TermMath {
  __device__ __forceinline__ static T add(T x, T y) { return x + y; }
  __device__ __forceinline__ static T subtract(T x, T y) { return x - y; }
  __device__ __forceinline__ static T abs(T x) { return std::fabs(x); }
  __device__ __forceinline__ static T max(T x, T y) { return std::fmax(x, y); }
  __device__ __forceinline__ static T one_if_unequal(T x, T y) { return x == y ? 0 : 1; }
  __device__ __forceinline__ static T multiply_add(T x, T y, T sum) {
    if constexpr (std::floating_point<T>) {
      return std::fma(x, y, sum);
    } else {
      return x * y + sum;
    }
  }
};

template <class Row, bool kAllPairs>
using MetricOf =
    std::conditional_t<kAllPairs, typename metrics::ForAllPairs<typename Row::Functor>::Type,
                       typename Row::Functor>;

// Calls visit(Metric{}) for op number `op`, which takes T and has kSums sums. Every thread takes
// the same branch.
template <class T, int kSums, bool kAllPairs, class Visit>
__device__ __forceinline__ void with_metric(int op, const Visit& visit) {
  Reduce3Ops::each([&]<class Row>(Row row) {
    using Metric = MetricOf<Row, kAllPairs>;
    if constexpr (metrics::kTakes<typename Row::Functor, T> && Metric::Terms::kSums == kSums) {
      if (row.number == op) visit(Metric{});
    }
  });
}

template <bool kAllPairs>
int sum_count(const Op& op) {
  int count = 0;
  Reduce3Ops::each([&]<class Row>(Row row) {
    if (row.number == op.number) count = MetricOf<Row, kAllPairs>::Terms::kSums;
  });
  return count;
}

}  // namespace nd4j::cuda::reduce3
