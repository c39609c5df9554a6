// Pairwise arithmetic. No input traps: integers wrap, and dividing one by zero gives 0.
#pragma once

#include <limits>

#include "ops/math.hpp"

namespace nd4j::functors {

struct Add {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    if constexpr (std::same_as<T, bool>) {
      return x | y;
    } else {
      return static_cast<T>(math::wrapping(x) + math::wrapping(y));
    }
  }
};

struct Subtract {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return static_cast<T>(math::wrapping(x) - math::wrapping(y));
  }
};

struct Multiply {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    if constexpr (std::same_as<T, bool>) {
      return x & y;
    } else {
      return static_cast<T>(math::wrapping(x) * math::wrapping(y));
    }
  }
};

struct Divide {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x / y;
  }
};

// Whether `rest` is not zero and has the other sign than `y`.
template <class V>
ND4J_HOST_DEVICE auto opposes(const V& rest, const V& y) {
  return rest * math::Functions<V>::copysign(V(1), y) < V(0);
}

struct FloorDivide : math::OnVectors {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    // Dividing by -1 is done as a negation, because the least integer's quotient overflows.
    const bool negates = std::is_signed_v<T> && y == static_cast<T>(-1);
    const T divisor = ((y == 0) | negates) ? T{1} : y;
    T quotient = 0;
    if constexpr (sizeof(T) < 8) {
      // Processors divide vectors of floats but not of integers. The floor is exact at this width.
      using Float = std::conditional_t<sizeof(T) == 4, double, float>;
      quotient = static_cast<T>(std::floor(static_cast<Float>(x) / static_cast<Float>(divisor)));
    } else {
      const bool rounded_up = (x % divisor != 0) & math::is_negative<T>(x ^ divisor);
      quotient = x / divisor - T{rounded_up};
    }
    return y == 0 ? T{0} : negates ? Subtract{}(T{0}, x) : quotient;
  }

  // floor(x / y) would be wrong wherever the quotient rounds up to a whole number, as 1 // 0.1
  // does.
  template <math::Real V>
  ND4J_HOST_DEVICE V operator()(const V& x, const V& y) const {
    using F = math::Functions<V>;
    const V rest = F::fmod(x, y);
    const V near_whole = (x - rest) / y - math::select(opposes(rest, y), V(1), V(0));
    const V below = F::floor(near_whole);
    const V whole = math::select(V(0.5F) < near_whole - below, below + V(1), below);
    // A zero takes the quotient's sign.
    return math::select(y == V(0), x / y, F::copysign(whole, x / y));
  }
};

// The result has the divisor's sign.
struct Remainder : math::OnVectors {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    const T rest = Subtract{}(x, Multiply{}(FloorDivide{}(x, y), y));
    return y == 0 ? T{0} : rest;
  }

  template <math::Real V>
  ND4J_HOST_DEVICE V operator()(const V& x, const V& y) const {
    using F = math::Functions<V>;
    const V rest = F::fmod(x, y);
    return F::copysign(math::select(opposes(rest, y), rest + y, rest), y);
  }
};

struct Power : math::OnVectors {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    // A negative power truncates to 0, unless the base is 1 or -1, where only its parity counts.
    if (math::is_negative(y))
      return x != 1 && x != static_cast<T>(-1) ? T{0} : y % 2 != 0 ? x : T{1};
    T result = 1;
    for (; y != 0; y >>= 1) {
      if (y % 2 != 0) result = Multiply{}(result, x);
      x = Multiply{}(x, x);
    }
    return result;
  }

  // Squares, roots and reciprocals are everyday powers, and cost a fraction of the general one.
  template <math::Real V>
  ND4J_HOST_DEVICE V operator()(const V& x, const V& y) const {
    using F = math::Functions<V>;
    const auto squares = y == V(2);
    if (math::all(squares)) return x * x;
    const auto units = F::abs(y) == V(1);
    const V unit_power = math::select(y < V(0), V(1) / x, x);
    if (math::all(units)) return unit_power;
    // Unlike sqrt, pow gives +0 for -0 and +inf for -inf.
    const V infinity(std::numeric_limits<float>::infinity());
    const V root = math::select(x == -infinity, infinity, F::sqrt(x) + V(0));
    const auto roots = y == V(0.5F);
    if (math::all(roots)) return root;
    const V general = math::select(units, unit_power, F::pow(x, y));
    return math::select(squares, x * x, math::select(roots, root, general));
  }
};

// NaN wins, and -0 counts as less than +0, so the order of the arguments never shows.
struct Minimum {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x < y ? x : y;
  }

  // The two selections differ only for zeros and NaN, and or-ing them keeps the sign or the NaN.
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return std::bit_cast<T>(math::bits(x < y ? x : y) | math::bits(y < x ? y : x));
  }
};

struct Maximum {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x > y ? x : y;
  }

  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return math::flip_sign(Minimum{}(math::flip_sign(x), math::flip_sign(y)));
  }
};

}  // namespace nd4j::functors
