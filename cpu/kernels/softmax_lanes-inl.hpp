// What the softmax kernels do to a vector, or to a scalar. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_SOFTMAX_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_SOFTMAX_LANES_INL
#undef ND4J_CPU_KERNELS_SOFTMAX_LANES_INL
#else
#define ND4J_CPU_KERNELS_SOFTMAX_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <numbers>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

template <class T>
struct SoftmaxScalars {
  using V = T;
  static constexpr int64_t kCount = 1;

  static T load(const T* from) { return *from; }
  static void store(T x, T* to) { *to = x; }
  static T larger(T a, T b) { return a < b ? b : a; }
  static T largest(T x) { return x; }
  static T total(T x) { return x; }
  static T splice(int64_t count, T first, T last) { return count > 0 ? first : last; }
  static T decay(T exponent) { return std::exp(exponent); }
};

#if ND4J_HAVE_LANES
template <class T>
struct SoftmaxLanes {
  using V = Lanes<T>;
  using Tag = typename V::Tag;
  using Vector = typename V::Vector;
  static constexpr int64_t kCount = V::kCount;

  static HWY_INLINE V load(const T* from) { return V::load(from); }
  static HWY_INLINE void store(const V& x, T* to) { x.store(to); }
  static HWY_INLINE V larger(const V& a, const V& b) { return hn::Max(a.vector, b.vector); }
  static HWY_INLINE T largest(const V& x) { return hn::GetLane(hn::MaxOfLanes(Tag(), x.vector)); }
  static HWY_INLINE T total(const V& x) { return hn::GetLane(hn::SumOfLanes(Tag(), x.vector)); }

  // The first `count` lanes of `first`, and the others of `last`.
  static HWY_INLINE V splice(int64_t count, const V& first, const V& last) {
    return hn::IfThenElse(hn::FirstN(Tag(), count), first.vector, last.vector);
  }

  // exp(x) for x <= 0 or NaN, as 2^n * exp(r) with |r| <= log(2) / 2. With no overflow to allow for
  // it is short enough to inline, whereas a call of SLEEF's would spill every running sum.
  static HWY_INLINE V decay(const V& exponent) {
    const Vector x = exponent.vector;
    // The low bits of `rounded` are the exponent field of 2^(n + kLift).
    constexpr T kRounder = 3 * T(int64_t{1} << (kFractionBits - 1)) +
                           (std::numeric_limits<T>::max_exponent - 1 + kLift);
    const Vector rounded = hn::MulAdd(x, all(std::numbers::log2e_v<T>), all(kRounder));
    const Vector n = hn::Sub(rounded, all(kRounder));
    constexpr T kLog2 = std::numbers::ln2_v<T>;
    constexpr T kLog2Error = sizeof(T) == 4 ? -1.9046542999577678e-9 : 2.3190468138462996e-17;
    const Vector r = hn::NegMulAdd(n, all(kLog2Error), hn::NegMulAdd(n, all(kLog2), x));

    // Odd and even terms apart, which halves the chain of dependent steps.
    const Vector square = hn::Mul(r, r);
    Vector odd = all(kSeries[kDegree]);
    Vector even = all(kSeries[kDegree - 1]);
#pragma GCC unroll 8
    for (int power = kDegree - 2; power > 1; power -= 2) {
      odd = hn::MulAdd(odd, square, all(kSeries[power]));
      even = hn::MulAdd(even, square, all(kSeries[power - 1]));
    }
    const Vector one = all(kSeries[0]);
    const Vector series = hn::MulAdd(hn::MulAdd(hn::MulAdd(odd, r, even), r, one), r, one);

    const hn::RebindToUnsigned<Tag> bits;
    const Vector scale =
        hn::BitCast(Tag(), hn::ShiftLeft<kFractionBits>(hn::BitCast(bits, rounded)));
    constexpr T kUnderflow = sizeof(T) == 4 ? -104 : -746;
    return hn::IfThenZeroElse(hn::Lt(x, all(kUnderflow)), hn::Mul(series, scale));
  }

 private:
  static constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
  static constexpr int kDegree = sizeof(T) == 4 ? 7 : 13;

  // 2^n may be subnormal, so it is raised by this many doublings and the series is lowered by them.
  static constexpr int kLift = 60;
  static constexpr auto kSeries = [] {
    std::array<T, kDegree + 1> terms{};
    double term = 1.0 / (int64_t{1} << kLift);
    for (int power = 0; power <= kDegree; term /= ++power) terms[power] = static_cast<T>(term);
    return terms;
  }();

  static HWY_INLINE Vector all(T value) { return hn::Set(Tag(), value); }
};
#else
template <class T>
using SoftmaxLanes = SoftmaxScalars<T>;
#endif

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
