#include "random/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "dtype/scalar.hpp"

namespace nd4j::random {
namespace {

double real(const nd4j_scalar& given, const char* name) {
  return Scalar(&given, name).value().as<double>();
}

double probability(const nd4j_scalar& given, const char* name) {
  const double value = real(given, name);
  if (!(value >= 0 && value <= 1)) {
    refuse(ND4J_ERROR_VALUE, name, " is ", value, ", which is not a probability from 0 to 1");
  }
  return value;
}

double rounded(double value, DType dtype) { return Element(value).cast_to(dtype).as<double>(); }

double checked_finite(const nd4j_scalar& given, const char* name, DType dtype) {
  const double value = real(given, name);
  if (!std::isfinite(value)) refuse(ND4J_ERROR_VALUE, name, " is ", value, ", which is not finite");
  if (std::isinf(rounded(value, dtype))) {
    refuse(ND4J_ERROR_OVERFLOW, name, " is ", value, ", which is out of range for ", dtype);
  }
  return value;
}

double checked_scale(const nd4j_scalar& given, DType dtype) {
  const double value = checked_finite(given, "scale", dtype);
  if (value < 0) refuse(ND4J_ERROR_VALUE, "scale is ", value, ", which is negative");
  return std::abs(value);
}

std::string decimal(WideInt value) {
  return value < 0 ? describe(static_cast<int64_t>(value)) : describe(static_cast<uint64_t>(value));
}

// Refuses one that the integer dtype cannot hold.
WideInt whole(const nd4j_scalar& given, const char* name, DType dtype) {
  const Scalar scalar(&given, name);
  const Element& value = scalar.value();
  if (is_float(scalar.dtype())) {
    refuse(ND4J_ERROR_TYPE, name, " is the float ", value.as<double>(), ", and must be an integer");
  }
  const bool huge = is_float(value.dtype());
  if (huge || !holds(dtype, value.integer())) {
    refuse(ND4J_ERROR_OVERFLOW, name, " is ",
           huge ? describe(value.as<double>()) : decimal(value.integer()),
           ", which is out of range for ", dtype);
  }
  return value.integer();
}

// The next value of a float dtype after `value`, which is one of its own. `direction` is 1 or -1.
double neighbour(double value, int direction, DType dtype) {
  double next = 0;
  visit_dtype(dtype, [&]<class T>(T) {
    if constexpr (is_float(dtype_of<T>)) {
      // A float's bits count up with its magnitude, from the zero of the same sign.
      const auto bits = std::bit_cast<BitsOf<T>>(cast<T>(value == 0 ? direction * 0.0 : value));
      const bool outwards = value * direction >= 0;
      next = cast<double>(std::bit_cast<T>(static_cast<BitsOf<T>>(outwards ? bits + 1 : bits - 1)));
    }
  });
  return next;
}

// Calls make(T{}) for the type that `dtype` computes in.
Distribution in_compute_type(DType dtype, const auto& make) {
  return dtype == DType::float64 ? Distribution(make(0.0)) : Distribution(make(0.0F));
}

template <class T>
Normal<T> normal_in(Parameters parameters, DType dtype) {
  return {static_cast<T>(checked_finite(parameters[0], "mean", dtype)),
          static_cast<T>(checked_scale(parameters[1], dtype))};
}

Bernoulli chance_of(double p) {
  if (p == 1) return {UINT16_MAX, UINT64_MAX, true};
  const auto head = static_cast<uint16_t>(p * 0x1p16);
  return {head, static_cast<uint64_t>((p * 0x1p16 - head) * 0x1p64), false};
}

template <template <class> class Outcome = Rescale>
Distribution dropout_of(DType dtype, double keep, auto... constants) {
  return in_compute_type(dtype, [&]<class T>(T) {
    return Dropout<Outcome, T>{chance_of(keep), {static_cast<T>(constants)...}};
  });
}

// `span` is one less than the number of values.
template <class Word>
Distribution integers_from(uint64_t low, uint64_t span, DType dtype) {
  const auto count = static_cast<Word>(span + 1);
  const Word rejected = count == 0 ? 0 : static_cast<Word>(-count) % count;
  if (size_of(dtype) == 8) return Integers<Word, uint64_t>{low, count, rejected};
  return Integers<Word, uint32_t>{static_cast<uint32_t>(low), count, rejected};
}

}  // namespace

Distribution uniform(Parameters parameters, DType dtype) {
  const double low = checked_finite(parameters[0], "low", dtype);
  const double high = checked_finite(parameters[1], "high", dtype);
  if (low >= high) refuse(ND4J_ERROR_VALUE, "low ", low, " is not below high ", high);
  // These lie within the bounds both as given and as rounded to the dtype.
  const double nearest = rounded(low, dtype);
  const double least = nearest >= low ? nearest : neighbour(nearest, 1, dtype);
  const double greatest = neighbour(rounded(high, dtype), -1, dtype);
  if (least > greatest) {
    refuse(ND4J_ERROR_VALUE, "low ", low, " and high ", high, " are too close for ", dtype);
  }
  return in_compute_type(dtype, [&]<class T>(T) {
    const T stretch = std::isinf(static_cast<T>(high) - static_cast<T>(low)) ? 2 : 1;
    const T from = static_cast<T>(low) / stretch;
    return Uniform<T>{from, static_cast<T>(high) / stretch - from, stretch, static_cast<T>(least),
                      static_cast<T>(greatest)};
  });
}

Distribution normal(Parameters parameters, DType dtype) {
  return in_compute_type(dtype, [&]<class T>(T) { return normal_in<T>(parameters, dtype); });
}

Distribution truncated_normal(Parameters parameters, DType dtype) {
  return in_compute_type(
      dtype, [&]<class T>(T) { return TruncatedNormal<T>{normal_in<T>(parameters, dtype)}; });
}

Distribution log_normal(Parameters parameters, DType dtype) {
  return in_compute_type(dtype,
                         [&]<class T>(T) { return LogNormal<T>{normal_in<T>(parameters, dtype)}; });
}

Distribution exponential(Parameters parameters, DType dtype) {
  const double scale = checked_scale(parameters[0], dtype);
  return in_compute_type(dtype, [&]<class T>(T) { return Exponential<T>{static_cast<T>(scale)}; });
}

Distribution bernoulli(Parameters parameters, DType /*dtype*/) {
  return chance_of(probability(parameters[0], "p"));
}

Distribution binomial(Parameters parameters, DType dtype) {
  const auto count = static_cast<int64_t>(whole(parameters[0], "n", DType::int64));
  if (count < 0) refuse(ND4J_ERROR_VALUE, "n is ", count, ", which is negative");
  if (is_float(dtype) ? std::isinf(rounded(static_cast<double>(count), dtype))
                      : !holds(dtype, count)) {
    refuse(ND4J_ERROR_OVERFLOW, "n is ", count, ", which is out of range for ", dtype);
  }
  const double p = probability(parameters[1], "p");
  const Trials trials{count, std::min(p, 1 - p), p > 0.5};
  if (trials.mean() < kLeastRejectionMean) return BinomialSearch(trials);
  return BinomialRejection(trials);
}

Distribution integers(Parameters parameters, DType dtype) {
  const WideInt low = whole(parameters[0], "low", dtype);
  const WideInt high = whole(parameters[1], "high", dtype);
  if (low > high) refuse(ND4J_ERROR_VALUE, "low ", decimal(low), " is above high ", decimal(high));
  const auto first = static_cast<uint64_t>(low);
  const auto span = static_cast<uint64_t>(high - low);
  // Up to this many values, fewer than one 32-bit word in 256 is rejected.
  constexpr uint64_t kNarrowCount = 1 << 24;
  return span < kNarrowCount ? integers_from<uint32_t>(first, span, dtype)
                             : integers_from<uint64_t>(first, span, dtype);
}

Distribution dropout(Parameters parameters, DType dtype) {
  return dropout_of(dtype, probability(parameters[0], "keep"), 1);
}

Distribution inverted_dropout(Parameters parameters, DType dtype) {
  const double keep = probability(parameters[0], "keep");
  return dropout_of(dtype, keep, keep == 0 ? 0 : 1 / keep);
}

// From Klambauer and others, "Self-normalizing neural networks": a dropped element becomes the
// limit of SELU far below 0, and an affine map then restores the mean and the variance.
Distribution alpha_dropout(Parameters parameters, DType dtype) {
  constexpr double kSeluLimit = -1.7580993408473766;
  const double keep = probability(parameters[0], "keep");
  if (keep == 0 || keep == 1) return dropout_of(dtype, keep, 1);
  const double scale = 1 / std::sqrt(keep * (1 + kSeluLimit * kSeluLimit * (1 - keep)));
  return dropout_of<RestoreMoments>(dtype, keep, scale, -scale * kSeluLimit * (1 - keep),
                                    scale * kSeluLimit * keep);
}

}  // namespace nd4j::random
