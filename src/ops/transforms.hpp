// Functions of one element.
#pragma once

#include <limits>

#include "ops/arithmetic.hpp"
#include "ops/math.hpp"

namespace nd4j::functors {

struct Positive {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return x;
  }
};

struct Negative {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(-math::wrapping(x));
  }
};

struct Abs {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return math::is_negative(x) ? Negative{}(x) : x;
  }

  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::abs(x);
  }
};

// +0 for either zero, and NaN for NaN.
struct Sign {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return x > 0 ? T{1} : math::is_negative(x) ? static_cast<T>(-1) : Add{}(x, T{0});
  }
};

struct Square {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return Multiply{}(x, x);
  }
};

struct Sqrt {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::sqrt(x);
  }
};

struct Floor {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::integral<T> ? x : static_cast<T>(std::floor(x));
  }
};

struct Ceil {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::integral<T> ? x : static_cast<T>(std::ceil(x));
  }
};

struct Trunc {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::integral<T> ? x : static_cast<T>(std::trunc(x));
  }
};

// Halves go to the even neighbour.
struct Round {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::integral<T> ? x : static_cast<T>(std::rint(x));
  }
};

struct IsNan {
  template <class T>
  ND4J_HOST_DEVICE bool operator()(T x) const {
    return x != x;
  }
};

struct IsFinite {
  template <class T>
  ND4J_HOST_DEVICE bool operator()(T x) const {
    return std::integral<T> || Abs{}(x) < std::numeric_limits<T>::infinity();
  }
};

struct IsInf {
  template <class T>
  ND4J_HOST_DEVICE bool operator()(T x) const {
    return !std::integral<T> && Abs{}(x) == std::numeric_limits<T>::infinity();
  }
};

struct Exp : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::Functions<V>::exp(x);
  }
};

struct Log : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::Functions<V>::log(x);
  }
};

struct Sin : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::Functions<V>::sin(x);
  }
};

struct Cos : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::Functions<V>::cos(x);
  }
};

struct Tanh : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::Functions<V>::tanh(x);
  }
};

}  // namespace nd4j::functors
