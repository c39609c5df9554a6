#include "harness/elements.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace conformance {
namespace {

// store and load put the low byte first.
static_assert(std::endian::native == std::endian::little);

constexpr uint64_t kHalfSign = 0x8000;

Value power_of_two(int exponent) { return std::ldexp(1.0, exponent); }

int exponent_of(const Traits& type, Value value) {
  return std::clamp(std::ilogb(value), type.min_exponent, 1 - type.min_exponent);
}

uint64_t half_infinity(const Traits& type) { return kHalfSign - (1U << (type.digits - 1)); }

uint64_t encode_half(const Traits& type, Value value) {
  const uint64_t sign = std::signbit(value) ? kHalfSign : 0;
  if (std::isnan(value)) return kHalfSign - 1;
  if (std::isinf(value)) return sign | half_infinity(type);
  const int exponent = exponent_of(type, value);
  const auto steps =
      static_cast<uint64_t>(std::fabs(value) * power_of_two(type.digits - 1 - exponent));
  // A normal number's leading bit carries into the exponent field.
  return sign |
         ((static_cast<uint64_t>(exponent - type.min_exponent) << (type.digits - 1)) + steps);
}

Value decode_half(const Traits& type, uint64_t bits) {
  const uint64_t magnitude = bits % kHalfSign;
  const Value sign = bits >= kHalfSign ? -1 : 1;
  if (magnitude >= half_infinity(type))
    return magnitude == half_infinity(type) ? sign * kInf : kNan;
  const int binades = std::max(static_cast<int>(magnitude >> (type.digits - 1)) - 1, 0);
  const uint64_t steps = magnitude - (static_cast<uint64_t>(binades) << (type.digits - 1));
  return sign * steps * power_of_two(type.min_exponent + binades - type.digits + 1);
}

// Truncates a value in the range of int64 or uint64.
uint64_t integer_bits(Value value) {
  return value < 0x1p63L ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
}

Value integer_from_bits(const Traits& type, uint64_t bits) {
  const int spare = 64 - 8 * type.bytes;
  if (type.kind == Kind::kSigned) return static_cast<int64_t>(bits << spare) >> spare;
  return bits << spare >> spare;
}

}  // namespace

Value round_to(Dtype dtype, Value value) {
  if (dtype == ND4J_FLOAT64) return static_cast<double>(value);
  if (dtype == ND4J_FLOAT32) return static_cast<float>(value);
  if (dtype == ND4J_BOOL) return value != 0 ? 1 : 0;
  const Traits& type = traits(dtype);
  if (type.kind != Kind::kFloat) {
    if (std::isnan(value)) return 0;
    return integer_from_bits(type, integer_bits(std::clamp(value, type.lowest, type.highest)));
  }
  if (!std::isfinite(value)) return value;
  const Value gap = ulp(dtype, value);
  const Value rounded = std::rint(value / gap) * gap;
  return std::fabs(rounded) > type.highest ? std::copysign(kInf, value) : rounded;
}

Int128 as_integer(Value value) {
  // A direct conversion is a library call, which would take a tenth of the suite's time.
  return value < 0x1p63L ? Int128{static_cast<int64_t>(value)}
                         : Int128{static_cast<uint64_t>(value)};
}

Value wrap_to(Dtype dtype, Int128 value) {
  if (dtype == ND4J_BOOL) return value != 0 ? 1 : 0;
  return integer_from_bits(traits(dtype), static_cast<uint64_t>(value));
}

Value cast(Value value, Dtype from, Dtype to) {
  if (from == to) return value;
  if (is_float(from) || is_float(to)) return round_to(to, value);
  return wrap_to(to, as_integer(value));
}

Value ulp(Dtype dtype, Value value) {
  const Traits& type = traits(dtype);
  return power_of_two(exponent_of(type, value) - type.digits + 1);
}

bool identical(Value a, Value b) {
  if (a == b) return a != 0 || std::signbit(a) == std::signbit(b);
  return std::isnan(a) && std::isnan(b);
}

void store(Dtype dtype, Value value, uint8_t* element) {
  const Traits& type = traits(dtype);
  uint64_t bits = 0;
  if (dtype == ND4J_FLOAT64) {
    bits = std::bit_cast<uint64_t>(static_cast<double>(value));
  } else if (dtype == ND4J_FLOAT32) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(value));
  } else if (type.kind == Kind::kFloat) {
    bits = encode_half(type, round_to(dtype, value));
  } else if (dtype == ND4J_BOOL) {
    bits = value != 0 ? 1 : 0;
  } else if (!std::isnan(value)) {
    bits = integer_bits(std::clamp(value, type.lowest, type.highest));
  }
  for (int i = 0; i < type.bytes; ++i) element[i] = static_cast<uint8_t>(bits >> (8 * i));
}

Value load(Dtype dtype, const uint8_t* element) {
  const Traits& type = traits(dtype);
  uint64_t bits = 0;
  for (int i = 0; i < type.bytes; ++i) bits |= uint64_t{element[i]} << (8 * i);
  if (dtype == ND4J_FLOAT64) return std::bit_cast<double>(bits);
  if (dtype == ND4J_FLOAT32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (dtype == ND4J_BOOL) return bits != 0 ? 1 : 0;
  return type.kind == Kind::kFloat ? decode_half(type, bits) : integer_from_bits(type, bits);
}

}  // namespace conformance
