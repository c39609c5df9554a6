#include "dtype/cast.hpp"

#include "kernels/map.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cast.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

// The compiler vectorises loops over integers but not over structs, so 16-bit floats pass as bits.
template <class T>
using Plain = std::conditional_t<HalfFloat<T>, uint16_t, T>;

// A bool is cast as the number 0 or 1. As a bool, the compiler would branch on it.
template <class To>
struct CastBool {
  ND4J_HOST_DEVICE To operator()(uint8_t x) const {
    return static_cast<To>(x < 1 ? x : uint8_t{1});
  }
};

template <class From, class To>
struct Cast {
  ND4J_HOST_DEVICE Plain<To> operator()(Plain<From> x) const {
    if constexpr (HalfFloat<To>) {
      return cast<To>(From{x}).bits;
    } else {
      return cast<To>(From{x});
    }
  }
};

template <class From, class To>
constexpr Kernel kCast = map_kernel<Cast<From, To>, Each<Plain<From>>>;

template <std::floating_point To>
constexpr Kernel kCast<bool, To> = map_kernel<CastBool<To>, Each<uint8_t>>;

#if ND4J_HAVE_LANES
// These targets convert between float16 and float32 in one instruction.
template <class From, class To>
void convert_float16(const Run& run) {
  const hn::ScalableTag<float> wide;
  const hn::Rebind<hwy::float16_t, decltype(wide)> narrow;
  const auto step = static_cast<int64_t>(hn::Lanes(wide));
  const std::byte* x = run.inputs[0];
  std::byte* z = run.z;
  int64_t left = run.length;
  for (; left >= step; left -= step, x += step * sizeof(From), z += step * sizeof(To)) {
    if constexpr (std::same_as<To, float>) {
      const auto halves = hn::LoadU(narrow, reinterpret_cast<const hwy::float16_t*>(x));
      hn::StoreU(hn::PromoteTo(wide, halves), wide, reinterpret_cast<float*>(z));
    } else {
      const auto floats = hn::LoadU(wide, reinterpret_cast<const float*>(x));
      hn::StoreU(hn::DemoteTo(narrow, floats), narrow, reinterpret_cast<hwy::float16_t*>(z));
    }
  }
  if (left != 0) map_kernel<Cast<From, To>, Each<Plain<From>>>({z, {x}, left});
}

template <>
constexpr Kernel kCast<Float16, float> = convert_float16<Float16, float>;
template <>
constexpr Kernel kCast<float, Float16> = convert_float16<float, Float16>;
#endif

constexpr auto kCasts = [] {
  PerDType<PerDType<Kernel>> table;
  for_each_dtype([&]<class From>(DType from, From) {
    for_each_dtype([&]<class To>(DType to, To) {
      if constexpr (!std::same_as<From, To>) table[from][to] = kCast<From, To>;
    });
  });
  return table;
}();

Kernel find_cast(DType from, DType to) { return kCasts[from][to]; }

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_cast);

Kernel cast_kernel(DType from, DType to) { return HWY_DYNAMIC_DISPATCH(find_cast)(from, to); }

}  // namespace nd4j::cpu
#endif
