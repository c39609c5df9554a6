// Applies an op that is chosen at run time. One branch serves all of a thread's values, so an op
// costs a few instructions in each kernel and no kernel of its own.
#pragma once

#include "elementwise/parameters.hpp"
#include "elementwise/tasks.hpp"
#include "elementwise/values.cuh"
#include "ops/elementwise_ops.hpp"

namespace nd4j::cuda {

template <TypeRule kRule, class T>
constexpr bool kComputesIn = computes_in(kRule, dtype_of<T>);

// Calls visit(row) for the row of a list at Op::index, if its op computes in T.
template <class List, class T, class Visit>
__device__ __forceinline__ void with_row(int32_t index, const Visit& visit) {
  int32_t place = 0;
  List::each([&]<class Row>(Row row) {
    if constexpr (kComputesIn<Row::rule, T>) {
      if (place == index) visit(row);
    }
    ++place;
  });
}

// In float32, CUDA's error bounds would not keep these within 4 ULP. It has allowed powf 8, and
// tanf 4 from the correctly rounded result.
template <class F>
constexpr bool kNeedsFloat64 = std::same_as<F, functors::Power> || std::same_as<F, functors::Tan>;

template <class F, class T, class... Rest>
[[gnu::noinline]] __device__ auto evaluate_out_of_line(T x, Rest... rest) {
  if constexpr (kNeedsFloat64<F> && std::same_as<T, float>) {
    return static_cast<T>(F{}(static_cast<double>(x), static_cast<double>(rest)...));
  } else {
    return F{}(x, rest...);
  }
}

// Dividing integers takes half as many registers again as adding them.
template <class F>
constexpr bool kIsLong =
    std::derived_from<F, math::OnVectors> || std::same_as<F, functors::TruncateDivide> ||
    std::same_as<F, functors::NextAfter>;

// A long formula appears once in a kernel, not once for each of a thread's values.
template <class F, class... T>
__device__ __forceinline__ auto evaluate(T... inputs) {
  if constexpr (kIsLong<F>) {
    return evaluate_out_of_line<F>(inputs...);
  } else {
    return F{}(inputs...);
  }
}

// The same, with as many of the parameters after the inputs as the functor takes.
template <class F, class T, class... Rest>
__device__ __forceinline__ auto evaluate_with(const MapParameters& parameters, T x, Rest... rest) {
  if constexpr (kParameterCount<F> == 0) {
    return evaluate<F>(x, rest...);
  } else if constexpr (kParameterCount<F> == 1) {
    return evaluate<F>(x, rest..., from_word<T>(parameters.bits[0]));
  } else {
    return evaluate<F>(x, rest..., from_word<T>(parameters.bits[0]),
                       from_word<T>(parameters.bits[1]));
  }
}

template <class T>
using Computed = std::conditional_t<HalfFloat<T>, float, T>;

// Replaces x by the results of the op at Op::index in a list, on values of type T.
template <class List, class T, class Word, size_t kCount, class... Rest>
__device__ __forceinline__ void apply_in(int32_t index, const MapParameters& parameters,
                                         Values<Word, kCount>& x, const Rest&... rest) {
  with_row<List, T>(index, [&]<class Row>(Row) {
#pragma unroll
    for (size_t i = 0; i < kCount; ++i) {
      x[i] = to_word<Word>(evaluate_with<typename Row::Functor>(parameters, from_word<T>(x[i]),
                                                                from_word<T>(rest[i])...));
    }
  });
}

// An op on Values of its signature's compute dtype. It gives Values of the produced dtype.
struct AnyOp {
  ND4J_HOST_DEVICE AnyOp(int32_t op_index, DType dtype, MixedSigns signs)
      : index(op_index), compute(dtype), mixed_signs(signs) {}
  explicit AnyOp(const MapTask& task)
      : AnyOp(task.op.index, task.signature.compute, task.mixed_signs) {}

  // For a transform.
  template <class Word, size_t kCount>
  __device__ __forceinline__ Values<Word, kCount> operator()(const MapParameters& parameters,
                                                             Values<Word, kCount> x) const {
    apply<TransformOps>(parameters, x);
    return x;
  }

  // For a pairwise op.
  template <class Word, size_t kCount>
  __device__ __forceinline__ Values<Word, kCount> operator()(const MapParameters& parameters,
                                                             Values<Word, kCount> x,
                                                             const Values<Word, kCount>& y) const {
    if (sizeof(Word) < 8 || mixed_signs == MixedSigns::none) {
      apply<PairwiseOps>(parameters, x, y);
    } else if constexpr (sizeof(Word) == 8) {
      if (mixed_signs == MixedSigns::signed_first) {
        compare<int64_t, uint64_t>(x, y);
      } else {
        compare<uint64_t, int64_t>(x, y);
      }
    }
    return x;
  }

  int32_t index;
  DType compute;
  MixedSigns mixed_signs;

 private:
  template <class List, class Word, size_t kCount, class... Rest>
  __device__ __forceinline__ void apply(const MapParameters& parameters, Values<Word, kCount>& x,
                                        const Rest&... rest) const {
    with_type_in<Word>(compute,
                       [&]<class T>(T) { apply_in<List, T>(index, parameters, x, rest...); });
  }

  template <class X, class Y, size_t kCount>
  __device__ __forceinline__ void compare(Values<uint64_t, kCount>& x,
                                          const Values<uint64_t, kCount>& y) const {
    with_row<PairwiseOps, X>(index, [&]<class Row>(Row) {
      if constexpr (Row::rule.gives == Gives::boolean) {
#pragma unroll
        for (size_t i = 0; i < kCount; ++i) {
          x[i] = typename Row::Functor{}(from_word<X>(x[i]), from_word<Y>(y[i]));
        }
      }
    });
  }
};

// The same with its parameters, as the body of a kernel.
struct BoundOp {
  template <class... Inputs>
  __device__ __forceinline__ auto operator()(const Inputs&... inputs) const {
    return op(parameters, inputs...);
  }

  AnyOp op;
  MapParameters parameters;
};

// `where` on arrays of any one type, with conditions that are bools or Values of bools.
struct Choose {
  template <class Condition, class T, size_t kCount>
  __device__ __forceinline__ auto operator()(const std::array<Condition, kCount>& conditions,
                                             std::array<T, kCount> x,
                                             const std::array<T, kCount>& y) const {
#pragma unroll
    for (size_t i = 0; i < kCount; ++i) {
      x[i] = functors::Where{}(from_word<bool>(conditions[i]), x[i], y[i]);
    }
    return x;
  }
};

}  // namespace nd4j::cuda
