#include "kernels/reduce3.hpp"

#include "ops/reduce3_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reduce3.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/conjunction-inl.hpp"
#include "kernels/terms-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class Metric, class T>
using ResultOf = decltype(Metric::finish(static_cast<const T*>(nullptr), 0));

template <class Metric, class T>
HWY_INLINE void finish_row(ResultOf<Metric, T>* __restrict to, const T* __restrict from,
                           const PairResults& all) {
  constexpr int kSums = Metric::Terms::kSums;
  for (int64_t col = 0; col < all.cols; ++col) {
    T sums[kSums];
    for (int s = 0; s < kSums; ++s) sums[s] = from[s * all.plane + col];
    to[col] = Metric::finish(sums, all.count);
  }
}

template <class Metric, class T>
void finish_sums(const PairResults& given) {
  const PairResults all = given;
  for (int64_t row = 0; row < all.rows; ++row) {
    finish_row<Metric>(
        reinterpret_cast<ResultOf<Metric, T>*>(all.results) + row * all.results_stride,
        reinterpret_cast<const T*>(all.sums.data) + row * all.sums.stride, all);
  }
}

template <class T>
void scale_matrix(std::byte* __restrict matrix, int64_t rows, int64_t cols,
                  const double* __restrict scales, bool by_row) {
  for (int64_t row = 0; row < rows; ++row) {
    T* line = reinterpret_cast<T*>(matrix) + row * cols;
    if (by_row) {
      for (int64_t col = 0; col < cols; ++col) line[col] = metrics::scaled(line[col], scales[row]);
    } else {
      for (int64_t col = 0; col < cols; ++col) line[col] = metrics::scaled(line[col], scales[col]);
    }
  }
}

template <class Metric, class Element>
constexpr MetricKernels metric_kernels() {
  using T = typename Metric::Terms::template Number<Element>;
  return {Metric::Terms::kSums, dtype_of<T>, dtype_of<ResultOf<Metric, T>>, finish_sums<Metric, T>};
}

template <class Metric, class Element>
constexpr PairKernels pair_kernels_of() {
  using Loops = TermLoops<typename Metric::Terms, Element>;
  using Tiled = typename metrics::ForAllPairs<Metric>::Type;
  using Blocks = TermLoops<typename Tiled::Terms, Element>;
  PairKernels kernels{{metric_kernels<Metric, Element>(), Loops::kAlongRun, Loops::kLength,
                       Loops::along, Loops::across},
                      {metric_kernels<Tiled, Element>(), Blocks::kBlockRows, Blocks::kStripWidth,
                       Blocks::sum_block}};
  if constexpr (metrics::ScalesRows<Metric>) kernels.all_pairs.scale = scale_matrix<Element>;
  return kernels;
}

// For each op: float32, float64 and uint64.
constexpr auto kPairKernels = [] {
  std::array<std::array<PairKernels, 3>, kRowCount<Reduce3Ops>> table{};
  int index = 0;
  Reduce3Ops::each([&]<class Row>(Row) {
    using Metric = typename Row::Functor;
    auto& kernels = table[index++];
    kernels[0] = pair_kernels_of<Metric, float>();
    kernels[1] = pair_kernels_of<Metric, double>();
    if constexpr (metrics::kTakes<Metric, uint64_t>)
      kernels[2] = pair_kernels_of<Metric, uint64_t>();
  });
  return table;
}();

constexpr PairKernels kBoolDot{
    {{1, DType::boolean, DType::boolean, finish_sums<metrics::Dot, uint8_t>},
     Conjunctions::kAlongRun,
     Conjunctions::kLength,
     Conjunctions::along,
     Conjunctions::across},
    {}};

const PairKernels& find_pair_kernels(int index, DType compute) {
  if (compute == DType::boolean) return kBoolDot;
  return kPairKernels[index][compute == DType::float32 ? 0 : compute == DType::float64 ? 1 : 2];
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_pair_kernels);

const PairKernels& pair_kernels(const Op& op, DType compute) {
  return HWY_DYNAMIC_DISPATCH(find_pair_kernels)(op.index, compute);
}

}  // namespace nd4j::cpu
#endif
