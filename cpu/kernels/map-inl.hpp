// The loop that turns a functor into a kernel. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_MAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_MAP_INL
#undef ND4J_CPU_KERNELS_MAP_INL
#else
#define ND4J_CPU_KERNELS_MAP_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <utility>

#include "kernels/lanes-inl.hpp"
#include "kernels/map.hpp"
#include "ops/math.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

// An input that is a run of elements.
template <class T>
struct Each {
  explicit Each(const std::byte* data) : elements(reinterpret_cast<const Stored<T>*>(data)) {}

  T at(int64_t i) const { return static_cast<T>(elements[i]); }

  template <class V>
  V vector(int64_t i) const {
    return V::load(elements + i);
  }

  // The last `count` elements, fewer than a vector holds.
  template <class V>
  V tail(int64_t i, int64_t count) const {
    T padded[V::kCount];
    std::fill_n(padded, V::kCount, elements[i]);
    std::copy_n(elements + i, count, padded);
    return V::load(padded);
  }

  const Stored<T>* elements;
};

// An input that is one element for the whole run.
template <class T>
struct Same {
  explicit Same(const std::byte* data) : value(Each<T>(data).at(0)) {}

  T at(int64_t /*i*/) const { return value; }

  template <class V>
  V vector(int64_t /*i*/) const {
    return V(value);
  }

  template <class V>
  V tail(int64_t /*i*/, int64_t /*count*/) const {
    return V(value);
  }

  T value;
};

template <class F, class Z>
concept TakesVectors = std::derived_from<F, math::OnVectors> && std::floating_point<Z>;

template <class F, class Z, class... Inputs>
HWY_INLINE void map_loop(Z* z, int64_t length, Inputs... inputs) {
#if ND4J_HAVE_LANES
  if constexpr (TakesVectors<F, Z>) {
    using V = Lanes<Z>;
    int64_t i = 0;
    for (; i + V::kCount <= length; i += V::kCount)
      F{}(inputs.template vector<V>(i)...).store(z + i);
    if (i == length) return;
    // The tail goes through a vector too, so that an element's bits do not depend on its place.
    Z results[V::kCount];
    F{}(inputs.template tail<V>(i, length - i)...).store(results);
    std::copy_n(results, length - i, z + i);
    return;
  }
#endif
#pragma omp simd
  for (int64_t i = 0; i < length; ++i) z[i] = F{}(inputs.at(i)...);
}

template <class F, class... Inputs, size_t... kIndices>
HWY_INLINE void unpack_run(const Run& run, std::index_sequence<kIndices...>) {
  using Z = Stored<decltype(F{}(std::declval<Inputs>().at(0)...))>;
  map_loop<F>(reinterpret_cast<Z*>(run.z), run.length, Inputs(run.inputs[kIndices])...);
}

// Each of Inputs is an Each or a Same.
template <class F, class... Inputs>
HWY_FLATTEN void map_kernel(const Run& run) {
  unpack_run<F, Inputs...>(run, std::index_sequence_for<Inputs...>());
}

// A transcendental takes about as long as moving this many bytes.
template <class F>
constexpr int64_t kExtraWork = std::derived_from<F, math::OnVectors> ? 48 : 0;

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
