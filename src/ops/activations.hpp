// Activation functions and their derivatives. Each passes NaN on, and gives its limit at an
// infinity. At a kink, a derivative is that of the flat side, or else of the left.
#pragma once

#include "ops/algebraic.hpp"
#include "ops/gaussian.hpp"
#include "ops/logarithms.hpp"

namespace nd4j::functors {

// The exponent is never positive, so nothing overflows and tiny results keep their precision.
struct Logistic : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const V small = math::decay(x);
    return math::select(x < V(0), small, V(1)) / (V(1) + small);
  }
};

struct Relu {
  template <class T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return x <= 0 ? T{0} : x;
  }
};

struct LeakyRelu {
  static constexpr int kParameters = 1;

  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x, T alpha) const {
    return x > 0 ? x : alpha * x;
  }
};

struct LeakyReluDerivative {
  static constexpr int kParameters = 1;

  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x, T alpha) const {
    return x > 0 ? T{1} : x <= 0 ? alpha : x;
  }
};

struct ReluDerivative {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return LeakyReluDerivative{}(x, T{0});
  }
};

struct Elu : math::OnVectors {
  static constexpr int kParameters = 1;

  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x, const V& alpha) const {
    return math::select(x < V(0), alpha * math::decay_minus_one(x), x);
  }
};

struct EluDerivative : math::OnVectors {
  static constexpr int kParameters = 1;

  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x, const V& alpha) const {
    return math::select(V(0) < x, V(1), alpha * math::decay(x));
  }
};

// The slopes on either side of 0 that keep a mean of 0 and a variance of 1 from layer to layer.
constexpr double kSeluRight = 1.0507009873554805;
constexpr double kSeluLeft = 1.7580993408473768;

struct Selu : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::select(x < V(0), math::constant<V>(kSeluLeft) * math::decay_minus_one(x),
                        math::constant<V>(kSeluRight) * x);
  }
};

struct SeluDerivative : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::select(V(0) < x, math::constant<V>(kSeluRight),
                        math::constant<V>(kSeluLeft) * math::decay(x));
  }
};

// The tail is scaled last, because it underflows before its product with x does.
struct Gelu : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const math::Tail<V> tail = math::normal_tail(x);
    const V factor = tail.at / tail.divisor;
    const V lost = tail.bell.scale_down(math::fma(factor, tail.bell.growth(), factor));
    return math::Functions<V>::copysign(math::at_least(x, V(0)) - lost, x);
  }
};

struct GeluDerivative : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const math::Tail<V> tail = math::normal_tail(x);
    const V peak_density = math::constant<V>(0.3989422804014327);
    const V factor = math::fma(-tail.at, peak_density, V(1) / tail.divisor);
    const V left = tail.bell.scale_down(math::fma(factor, tail.bell.growth(), factor));
    return math::select(x < V(0), left, V(1) - left);
  }
};

struct Softplus : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    return math::at_least(x, V(0)) + math::log1p_of_decay(x);
  }
};

struct Softsign {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    const T finite = math::at_most(math::at_least(x, T{-0x1p60}), T{0x1p60});
    return finite / (1 + std::abs(finite));
  }
};

// Squaring the divisor would overflow before the result underflows.
struct SoftsignDerivative {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    const T divisor = 1 + std::abs(x);
    return 1 / divisor / divisor;
  }
};

// The exponential is scaled last, because it underflows before its product with x does.
struct Swish : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const V size = math::decay_length(x);
    const math::ExpParts<V> parts(-size);
    const V growth = parts.growth();
    const V left = parts.scale_down(math::fma(-size, growth, -size));
    return math::select(x < V(0), left, x) / (V(1) + parts.scale_down(V(1) + growth));
  }
};

// With s = e^-|x|, it is s (1 - |x| + s) / (1 + s)^2 on the left, and the rest of 1 on the right.
struct SwishDerivative : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const V size = math::decay_length(x);
    const math::ExpParts<V> parts(-size);
    const V growth = parts.growth();
    const V small = parts.scale_down(V(1) + growth);
    const V factor = (V(1) - size + small) / math::fma(small, small + V(2), V(1));
    const V left = parts.scale_down(math::fma(factor, growth, factor));
    return math::select(x < V(0), left, V(1) - left);
  }
};

struct HardTanh {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return math::at_most(math::at_least(x, T{-1}), T{1});
  }
};

struct HardTanhDerivative {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::abs(x) < 1 ? T{1} : x == x ? T{0} : x;
  }
};

// 0.2 x + 0.5 would cancel near its zero.
struct HardSigmoid {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return math::at_most(math::at_least((x + T{2.5}) * static_cast<T>(0.2), T{0}), T{1});
  }
};

struct HardSigmoidDerivative {
  template <std::floating_point T>
  ND4J_HOST_DEVICE T operator()(T x) const {
    return std::abs(x) < T{2.5} ? static_cast<T>(0.2) : x == x ? T{0} : x;
  }
};

}  // namespace nd4j::functors
