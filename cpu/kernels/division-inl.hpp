// Floor division of a run of integers by one divisor, as a multiplication by its reciprocal.
// Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_DIVISION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_DIVISION_INL
#undef ND4J_CPU_KERNELS_DIVISION_INL
#else
#define ND4J_CPU_KERNELS_DIVISION_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <limits>

#include "kernels/map.hpp"
#include "ops/arithmetic.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

// Granlund and Montgomery's method. It is exact for any magnitude that a T can have, over a divisor
// of 2 or more.
template <std::integral T>
class Divisor {
  using U = std::make_unsigned_t<T>;
  static constexpr int kBits = std::numeric_limits<U>::digits;
  __extension__ using Wide =
      std::conditional_t<kBits == 64, unsigned __int128,
                         std::conditional_t<kBits == 32, uint64_t, uint32_t>>;

 public:
  explicit Divisor(U divisor) : shift_(std::bit_width<U>(divisor - 1) - 1) {
    // An unsigned dividend needs a factor one bit longer, whose top bit is left out here.
    const Wide scale = std::is_signed_v<T> ? Wide{1} << shift_ : (Wide{2} << shift_) - divisor;
    factor_ = static_cast<U>((scale << kBits) / divisor + 1);
  }

  U divide(U x) const {
    auto high = static_cast<U>(Wide{x} * factor_ >> kBits);
    if constexpr (std::is_unsigned_v<T>) high += static_cast<U>(x - high) >> 1;
    // The mask tells the compiler that the shift fits lanes of this width.
    return high >> (shift_ & (kBits - 1));
  }

 private:
  int shift_;
  U factor_;
};

// Sixteen bits of the reciprocal are exact for bytes with no correction.
template <std::integral T>
requires(sizeof(T) == 1) class Divisor<T> {
 public:
  explicit Divisor(uint8_t divisor) : factor_(static_cast<uint16_t>(0xffff / divisor + 1)) {
    asm("" : "+r"(factor_));  // or the compiler sees through to a 32-bit product
  }

  uint16_t divide(uint16_t x) const { return static_cast<uint16_t>(uint32_t{x} * factor_ >> 16); }

 private:
  uint16_t factor_;
};

// F is FloorDivide or Remainder, and the run's second input is the divisor.
template <class F, std::integral T>
void divide_by_scalar(const Run& run) {
  using U = std::make_unsigned_t<T>;
  constexpr bool kRemainder = std::same_as<F, functors::Remainder>;
  const T divisor = *reinterpret_cast<const T*>(run.inputs[1]);
  const T* x = reinterpret_cast<const T*>(run.inputs[0]);
  T* z = reinterpret_cast<T*>(run.z);
  const int64_t length = run.length;
  const U flip = math::is_negative(divisor) ? ~U{0} : 0;
  const auto magnitude = static_cast<U>((divisor ^ flip) - flip);
  if (magnitude <= 1) {
    const U factor = kRemainder ? 0 : divisor;
    for (int64_t i = 0; i < length; ++i) z[i] = functors::Multiply{}(static_cast<U>(x[i]), factor);
    return;
  }
  const Divisor<T> by(magnitude);
#pragma omp simd
  for (int64_t i = 0; i < length; ++i) {
    // For a positive d, floor(x / -d) is ~floor((x - 1) / d), and floor(x / d) is ~floor(~x / d).
    const auto dividend = static_cast<U>(x[i] + flip);
    const U below = math::is_negative(static_cast<T>(dividend | x[i])) ? ~U{0} : 0;
    const auto quotient =
        static_cast<T>(by.divide(static_cast<U>(dividend ^ below)) ^ below ^ flip);
    z[i] =
        kRemainder ? functors::Subtract{}(x[i], functors::Multiply{}(quotient, divisor)) : quotient;
  }
}

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
