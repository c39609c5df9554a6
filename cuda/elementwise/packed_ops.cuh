// The packed kernels of a list of ops: one for each dtype and group.
#pragma once

#include "elementwise/apply.cuh"
#include "elementwise/packed.cuh"

namespace nd4j::cuda {

// A kernel takes the registers of its greediest op, so long formulas are kept from the short ones,
// which need many threads to keep memory busy.
enum class OpGroup : uint8_t { short_formulas, long_formulas, predicates };

template <class Row>
constexpr OpGroup kGroupOf = Row::rule.gives == Gives::boolean ? OpGroup::predicates
                             : kIsLong<typename Row::Functor>  ? OpGroup::long_formulas
                                                               : OpGroup::short_formulas;

// The op of a group at Op::index, from arrays of T to an array of Z.
template <class List, OpGroup kGroup, class Z>
struct GroupOp {
  template <class T, size_t kCount, class... Rest>
  __device__ __forceinline__ auto operator()(const std::array<T, kCount>& x,
                                             const Rest&... rest) const {
    return cast_all<Z>(apply(cast_all<Computed<T>>(x), cast_all<Computed<T>>(rest)...));
  }

  template <class T, size_t kCount, class... Rest>
  __device__ __forceinline__ auto apply(const std::array<T, kCount>& x, const Rest&... rest) const {
    std::array<Computed<Z>, kCount> results{};
    with_row<List, T>(index, [&]<class Row>(Row) {
      if constexpr (kGroupOf<Row> == kGroup) {
#pragma unroll
        for (size_t i = 0; i < kCount; ++i) {
          results[i] = evaluate_with<typename Row::Functor>(parameters, x[i], rest[i]...);
        }
      }
    });
    return results;
  }

  int32_t index;
  MapParameters parameters;
};

using PackedOpRunner = bool (*)(Context&, const TypedLoop&, int32_t index, const MapParameters&);

template <class List, OpGroup kGroup, Family kFamily, class T>
bool run_group_if_packed(Context& context, const TypedLoop& loop, int32_t index,
                         const MapParameters& parameters) {
  using Z = std::conditional_t<kGroup == OpGroup::predicates, bool, T>;
  const GroupOp<List, kGroup, Z> body{index, parameters};
  if constexpr (kFamily == Family::pairwise) {
    return run_if_packed<Z, T, T>(context, loop, body);
  } else {
    return run_if_packed<Z, T>(context, loop, body);
  }
}

// For a loop that casts nothing. Returns false where its operands do not move in packets.
template <class List>
bool run_op_if_packed(Context& context, const TypedLoop& loop, const Op& op,
                      const MapParameters& parameters) {
  static constexpr auto kRunners = [] {
    KernelTable<List, PackedOpRunner> table{};
    for_each_kernel<List>([&]<class Row, class T>(int index, Row, T) {
      auto& runners = table[index];
      runners[dtype_of<T>] = run_group_if_packed<List, kGroupOf<Row>, Row::family, T>;
      if constexpr (std::same_as<T, float>) {
        runners[DType::float16] = run_group_if_packed<List, kGroupOf<Row>, Row::family, Float16>;
        runners[DType::bfloat16] = run_group_if_packed<List, kGroupOf<Row>, Row::family, BFloat16>;
      }
    });
    return table;
  }();
  return kRunners[op.index][loop.stored[1]](context, loop, op.index, parameters);
}

}  // namespace nd4j::cuda
