#include "kernels/map.hpp"
#include "ops/elementwise_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pairwise.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

constexpr auto kPairwise = [] {
  KernelTable<PairwiseOps, MapKernels> table{};
  for_each_kernel<PairwiseOps>([&]<class Row, class T>(int index, Row, T) {
    using F = typename Row::Functor;
    MapKernels& kernels = table[index][dtype_of<T>];
    kernels.dense = map_kernel<F, Each<T>, Each<T>>;
    kernels.extra_work = kExtraWork<F>;
    // Other types read a scalar from a block filled with it, which keeps the library small.
    if constexpr (std::floating_point<T>) {
      kernels.with_scalar = {map_kernel<F, Same<T>, Each<T>>, map_kernel<F, Each<T>, Same<T>>};
    }
  });
  return table;
}();

constexpr auto kMixedSigns = [] {
  std::array<std::array<MapKernels, 2>, kRowCount<PairwiseOps>> table{};
  for_each_kernel<PairwiseOps>([&]<class Row, class T>(int index, Row, T) {
    if constexpr (Row::rule.gives == Gives::boolean && std::same_as<T, int64_t>) {
      table[index][0].dense = map_kernel<typename Row::Functor, Each<int64_t>, Each<uint64_t>>;
      table[index][1].dense = map_kernel<typename Row::Functor, Each<uint64_t>, Each<int64_t>>;
    }
  });
  return table;
}();

const MapKernels& find_pairwise(int index, DType compute) { return kPairwise[index][compute]; }

const MapKernels& find_mixed_signs(int index, MixedSigns signs) {
  return kMixedSigns[index][signs == MixedSigns::signed_first ? 0 : 1];
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_pairwise);
HWY_EXPORT(find_mixed_signs);

const MapKernels& pairwise_kernels(const Op& op, DType compute) {
  return HWY_DYNAMIC_DISPATCH(find_pairwise)(op.index, compute);
}

const MapKernels& mixed_sign_kernels(const Op& op, MixedSigns signs) {
  return HWY_DYNAMIC_DISPATCH(find_mixed_signs)(op.index, signs);
}

}  // namespace nd4j::cpu
#endif
