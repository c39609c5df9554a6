// Comparisons and bitwise ops. The logical ops are the bitwise ones on bools.
#pragma once

#include <utility>

#include "ops/math.hpp"

namespace nd4j::functors {

// Each comparison takes two values of one type, or an int64 and a uint64 in either order.
struct Equal {
  template <class X, class Y>
  ND4J_HOST_DEVICE bool operator()(X x, Y y) const {
    if constexpr (std::same_as<X, Y>) {
      return x == y;
    } else {
      return std::cmp_equal(x, y);
    }
  }
};

struct Less {
  template <class X, class Y>
  ND4J_HOST_DEVICE bool operator()(X x, Y y) const {
    if constexpr (std::same_as<X, Y>) {
      return x < y;
    } else {
      return std::cmp_less(x, y);
    }
  }
};

struct LessEqual {
  template <class X, class Y>
  ND4J_HOST_DEVICE bool operator()(X x, Y y) const {
    if constexpr (std::same_as<X, Y>) {
      return x <= y;
    } else {
      return std::cmp_less_equal(x, y);
    }
  }
};

struct NotEqual {
  ND4J_HOST_DEVICE bool operator()(auto x, auto y) const { return !Equal{}(x, y); }
};

struct Greater {
  ND4J_HOST_DEVICE bool operator()(auto x, auto y) const { return Less{}(y, x); }
};

struct GreaterEqual {
  ND4J_HOST_DEVICE bool operator()(auto x, auto y) const { return LessEqual{}(y, x); }
};

struct And {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x & y;
  }
};

struct Or {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x | y;
  }
};

struct Xor {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    return x ^ y;
  }
};

struct Invert {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    if constexpr (std::same_as<T, bool>) {
      return !x;
    } else {
      return static_cast<T>(~x);
    }
  }
};

// A count that is negative, or the width or more, shifts every bit out.
struct ShiftLeft {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    constexpr unsigned kWidth = 8 * sizeof(T);
    const auto count = math::wrapping(y);
    return static_cast<T>(count < kWidth ? math::wrapping(x) << (count % kWidth) : 0);
  }
};

struct ShiftRight {
  template <std::integral T>
  ND4J_HOST_DEVICE T operator()(T x, T y) const {
    constexpr unsigned kWidth = 8 * sizeof(T);
    const auto count = math::wrapping(y);
    const auto shifted = static_cast<T>(x >> (count < kWidth ? count : kWidth - 1));
    return std::is_signed_v<T> || count < kWidth ? shifted : T{0};
  }
};

struct Where {
  template <class T>
  ND4J_HOST_DEVICE T operator()(bool condition, T x, T y) const {
    return condition ? x : y;
  }
};

}  // namespace nd4j::functors
