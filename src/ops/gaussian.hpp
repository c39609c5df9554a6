// The error function and the tail of the normal distribution. Every backend runs these formulas, so
// their error is the same on all. The ratios of polynomials are minimax fits.
#pragma once

#include "ops/exponential.hpp"

namespace nd4j::math {

// The area under a bell curve beyond `at` is e^(-rate at^2) / divisor. The divisor is a line less a
// small bend, which damps the rounding errors of the fit fivefold.
template <class V>
struct Tail {
  ND4J_HOST_DEVICE Tail(const V& from, double rate, const V& tail_divisor)
      : at(from), bell(square_parts(from, constant<V>(-rate) * from)), divisor(tail_divisor) {}

  ND4J_HOST_DEVICE V area() const { return bell.scale_down((V(1) + bell.growth()) / divisor); }

  V at;
  ExpParts<V> bell;
  V divisor;

 private:
  // The exponential would magnify the rounding of the square, so that is carried along.
  ND4J_HOST_DEVICE static ExpParts<V> square_parts(const V& x, const V& y) {
    return {x * y, fma(x, y, -(x * y))};
  }
};

template <class V>
ND4J_HOST_DEVICE V erfc_bend(const V& x) {
  if constexpr (kIsFloat32<V>) {
    return polynomial(x, 0.038511675, 0.22214162, 0.5584301, 0.6440737) /
           polynomial(x, 0.03851655, 0.25611812, 0.7875593, 1.2912353, 1.0);
  } else {
    return polynomial(x, 1.618697191432627e-05, 0.0003355727022041125, 0.003413513903078358,
                      0.02206229098685471, 0.09916525269262128, 0.3205594651390368,
                      0.7457017975427195, 1.2090405039538947, 1.251892999150422,
                      0.6440746838100031) /
           polynomial(x, 1.6186971914414794e-05, 0.0003499180325429966, 0.003723620686114287,
                      0.02534791853200861, 0.12131915484563814, 0.4248116361267156,
                      1.10049289469241, 2.0849238544904365, 2.776460259691717, 2.3679436286234496,
                      1.0);
  }
}

// Its area is erfc |x|.
template <class V>
ND4J_HOST_DEVICE Tail<V> erfc_tail(const V& x) {
  const V at = at_most(Functions<V>::abs(x), constant<V>(10.25, 27.4));
  return {at, 1, fma(at, constant<V>(1.772453850905516), fma(-at, erfc_bend(at), V(1)))};
}

template <class V>
ND4J_HOST_DEVICE V normal_bend(const V& x) {
  if constexpr (kIsFloat32<V>) {
    return polynomial(x, 0.019293353, 0.157264, 0.558811, 0.9108577) /
           polynomial(x, 0.009647892, 0.09066845, 0.39411026, 0.91345936, 1.0);
  } else {
    return polynomial(x, 1.0120783844373409e-06, 2.967036795569566e-05, 0.00042680592932172086,
                      0.0039009885452248637, 0.024795953054165976, 0.11335179801660376,
                      0.37289309577083524, 0.8549872636318194, 1.2519449384583994,
                      0.9108591530252694) /
           polynomial(x, 5.060391922214212e-07, 1.546941005091288e-05, 0.0002327909950293448,
                      0.002240986062339997, 0.015167860108114986, 0.07510881057562366,
                      0.2751581251467332, 0.7372022631547872, 1.3883202703588764,
                      1.6744460195935746, 1.0);
  }
}

// Its area is the chance that a standard normal value exceeds |x|. Dividing x by the root of 2 for
// erfc_tail would cost hundreds of ULP.
template <class V>
ND4J_HOST_DEVICE Tail<V> normal_tail(const V& x) {
  const V at = at_most(Functions<V>::abs(x), constant<V>(14.7, 38.8));
  return {at, 0.5, fma(at, constant<V>(2.5066282746310007), fma(-at, normal_bend(at), V(2)))};
}

// -log(erfc x) / x - 1, up to where erf x rounds to 1.
template <class V>
ND4J_HOST_DEVICE V erf_rate(const V& x) {
  if constexpr (kIsFloat32<V>) {
    return polynomial(x, 0.037231714, 0.24331552, 0.635508, 0.736834, 0.12837917) /
           polynomial(x, 0.03724837, 0.27872324, 0.7806112, 1.0);
  } else {
    return polynomial(x, 0.00011829328725187853, 0.003250264005012327, 0.031611923913062626,
                      0.16550443533225434, 0.5317495014169532, 1.0819859782539443,
                      1.3383086863524118, 0.8512889428817065, 0.12837916709551256) /
           polynomial(x, 0.00011831430272779696, 0.0033661383569690154, 0.03441904616299351,
                      0.18879959865715626, 0.6327230976089188, 1.332089941612139,
                      1.6721495813601377, 1.0);
  }
}

}  // namespace nd4j::math

namespace nd4j::functors {

struct Erf : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    using F = math::Functions<V>;
    const V size = math::at_most(F::abs(x), math::constant<V>(4, 6));
    const math::ExpParts<V> erfc(math::fma(-size, math::erf_rate(size), -size));
    return F::copysign(erfc.minus_one(), x);
  }
};

struct Erfc : math::OnVectors {
  template <class V>
  ND4J_HOST_DEVICE V operator()(const V& x) const {
    const V area = math::erfc_tail(x).area();
    return math::select(x < V(0), V(2) - area, area);
  }
};

}  // namespace nd4j::functors
