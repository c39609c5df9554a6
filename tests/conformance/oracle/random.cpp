#include "oracle/random.hpp"

#include <cmath>
#include <numbers>

#include "harness/coverage.hpp"
#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

struct Estimate {
  Value value;
  Value slack = 0;
};

// One element of a call.
struct Place {
  State state;
  int64_t position;
  Dtype dtype;

  [[nodiscard]] Dtype arithmetic() const { return arithmetic_dtype(dtype); }
  [[nodiscard]] int bits() const { return 8 * traits(arithmetic()).bytes; }
  [[nodiscard]] Value epsilon() const { return ulp(arithmetic(), 1); }
  [[nodiscard]] Value rounded(Value value) const { return round_to(arithmetic(), value); }
  [[nodiscard]] uint64_t word(int64_t at, uint32_t attempt = 0) const {
    return random_word(state, bits(), at, attempt);
  }
};

// One operation in the arithmetic dtype. By way of long double, a float64 would round twice.
Value times(Dtype dtype, Value a, Value b) {
  return dtype == ND4J_FLOAT64 ? static_cast<double>(a) * static_cast<double>(b)
                               : static_cast<float>(a) * static_cast<float>(b);
}

Value plus(Dtype dtype, Value a, Value b) {
  return dtype == ND4J_FLOAT64 ? static_cast<double>(a) + static_cast<double>(b)
                               : static_cast<float>(a) + static_cast<float>(b);
}

Value logarithm_input(const Place& place, uint64_t word) {
  if (place.bits() == 64) return ((word >> 11) + 1) * 0x1p-53L;
  return place.rounded(place.rounded(word >> 1) + 0.5L) * 0x1p-31L;
}

// For bounds that the dtype holds, with `high` positive and no power of two.
Value uniform(const Place& place, Value low, Value high) {
  const int digits = traits(place.arithmetic()).digits;
  const Value u = std::ldexp(Value(place.word(place.position) >> (place.bits() - digits)), -digits);
  const Value value = plus(place.dtype, low, times(place.dtype, high - low, u));
  return std::min(value, high - ulp(place.dtype, high));
}

Estimate normal(const Place& place, Value mean, Value scale, Value limit) {
  const int64_t even = place.position / 2 * 2;
  for (uint32_t attempt = 0;; ++attempt) {
    const Value u = logarithm_input(place, place.word(even, attempt));
    const Value radius = std::sqrt(-2 * std::log(u));
    const Value angle = 2 * std::numbers::pi_v<Value> *
                        std::ldexp(Value(place.word(even + 1, attempt)), -place.bits());
    const Value z = radius * (place.position == even ? std::cos(angle) : std::sin(angle));
    if (std::fabs(z) > limit) continue;
    return {mean + scale * z, (std::fabs(mean) + 4 * scale * radius) * place.epsilon()};
  }
}

bool bernoulli(const Place& place, Value p) {
  const auto head = static_cast<Uint128>(random_word(place.state, 16, place.position)) << 64;
  return (head | random_word(place.state, 64, place.position, 1)) <
         static_cast<Uint128>(p * 0x1p80L);
}

Value integer(const Place& place, Value low, Value high) {
  const auto count = static_cast<Uint128>(as_integer(high) - as_integer(low) + 1);
  const int bits = count <= 1U << 24 ? 32 : 64;
  const Uint128 words = Uint128{1} << bits;
  for (uint32_t attempt = 0;; ++attempt) {
    const Uint128 product = count * random_word(place.state, bits, place.position, attempt);
    if (product % words >= words % count) return low + static_cast<Value>(product >> bits);
  }
}

Estimate drawn(const std::string& name, const Place& place, Value first, Value second) {
  if (name == "uniform") return {uniform(place, first, second)};
  if (name == "bernoulli") return {bernoulli(place, first) ? 1.0L : 0.0L};
  if (name == "integers") return {integer(place, first, second)};
  if (name == "exponential") {
    const Value value = -first * std::log(logarithm_input(place, place.word(place.position)));
    return {value, 4 * value * place.epsilon()};
  }
  const Estimate z = normal(place, first, second, name == "truncated_normal" ? 2 : kInf);
  if (name != "log_normal") return z;
  return {std::exp(z.value), std::exp(z.value) * (z.slack + 4 * place.epsilon())};
}

Estimate dropped(const std::string& name, const Place& place, Value x, double keep) {
  const bool kept = bernoulli(place, keep);
  if (name == "alpha_dropout" && keep > 0 && keep < 1) {
    const Value limit = -1.0507009873554804934L * 1.6732632423543772848L;
    const Value a = 1 / std::sqrt(keep + limit * limit * keep * (1 - keep));
    const Value b = -a * limit * (1 - keep);
    const Value product = a * (kept ? x : limit);
    return {product + b, 4 * (std::fabs(product) + b) * place.epsilon()};
  }
  if (!kept) return {0};
  return {name.ends_with("inverted_dropout") ? times(place.dtype, x, 1 / keep) : x};
}

Expected expect_each(State state, Dtype dtype, const Shape& shape,
                     const std::function<Estimate(const Place&)>& element) {
  Expected expected{dtype, shape};
  for (int64_t i = 0; i < length_of(shape); ++i) {
    const auto [value, slack] = element({state, i, dtype});
    const bool rounds_again = slack > 0 && arithmetic_dtype(dtype) != dtype;
    expected.values.push_back(value);
    expected.slack.push_back(slack + (rounds_again ? ulp(dtype, value) / 2 : 0));
  }
  return expected;
}

}  // namespace

Quad philox(Quad counter, std::array<uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const uint64_t a = counter[0] * 0xD2511F53ULL;
    const uint64_t b = counter[2] * 0xCD9E8D57ULL;
    counter = {static_cast<uint32_t>(b >> 32 ^ counter[1] ^ key[0]), static_cast<uint32_t>(b),
               static_cast<uint32_t>(a >> 32 ^ counter[3] ^ key[1]), static_cast<uint32_t>(a)};
    key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
  }
  return counter;
}

uint64_t random_word(State state, int bits, int64_t position, uint32_t attempt) {
  const auto low = [](uint64_t value) { return static_cast<uint32_t>(value); };
  const Quad block = philox(
      {low(position * bits / 128), attempt << 16, low(state.offset), low(state.offset >> 32)},
      {low(state.seed), low(state.seed >> 32)});
  Uint128 all = 0;
  for (int i = 3; i >= 0; --i) all = all << 32 | block[i];
  return static_cast<uint64_t>(all >> (position * bits % 128)) & UINT64_MAX >> (64 - bits);
}

State state_of(nd4j_generator* generator) {
  State state{};
  must(nd4j_generator_get_state(nullptr, generator, &state.seed, &state.offset));
  return state;
}

void set_state(nd4j_generator* generator, State state) {
  must(nd4j_generator_set_state(nullptr, generator, state.seed, state.offset));
}

Call draw(const std::string& name, State state, const Parameters& parameters, Dtype dtype,
          const Shape& shape) {
  std::string details;
  for (const nd4j_scalar& parameter : parameters) details += describe(parameter) + "; ";
  return {name,
          {},
          details + "seed " + std::to_string(state.seed),
          [=] {
            const Value first = value_of(parameters.front());
            const Value second = value_of(parameters.back());
            return expect_each(state, dtype, shape, [&](const Place& place) {
              return drawn(name, place, first, second);
            });
          },
          [=](int64_t* info) {
            return nd4j_shape_info_contiguous(dtype, std::ssize(shape), shape.data(), ND4J_ORDER_C,
                                              info);
          },
          [=](const Array& z) {
            set_state(nullptr, state);
            return nd4j_exec_random(nullptr, op_number(name), nullptr, nullptr, nullptr,
                                    parameters.data(), std::ssize(parameters), z.data(), z.info());
          }};
}

Call drop(const std::string& name, State state, const Array& x, double keep) {
  const bool legacy = name.starts_with("legacy");
  const nd4j_scalar scalar = weak_float(keep);
  return {name,
          {x},
          "keep " + describe(scalar) + "; seed " + std::to_string(state.seed),
          [=]() -> Expected {
            if (!is_float(x.dtype())) return {.shape = x.shape(), .status = ND4J_ERROR_TYPE};
            const Values values = x.values();
            return expect_each(state, x.dtype(), x.shape(), [&](const Place& place) {
              return dropped(name, place, values[place.position], keep);
            });
          },
          [=](int64_t* info) {
            return (legacy ? nd4j_infer_transform : nd4j_infer_random)(nullptr, op_number(name),
                                                                       x.info(), info);
          },
          [=](const Array& z) {
            set_state(nullptr, state);
            return legacy ? nd4j_exec_transform(nullptr, op_number(name), x.data(), x.info(),
                                                &scalar, 1, z.data(), z.info())
                          : nd4j_exec_random(nullptr, op_number(name), nullptr, x.data(), x.info(),
                                             &scalar, 1, z.data(), z.info());
          }};
}

}  // namespace conformance
