#include "harness/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/elements.hpp"

namespace conformance {
namespace {

Dtype unsigned_of_same_width(Dtype dtype) {
  const int bytes = traits(dtype).bytes;
  if (bytes <= 2) return bytes == 1 ? ND4J_UINT8 : ND4J_UINT16;
  return bytes == 4 ? ND4J_UINT32 : ND4J_UINT64;
}

Values special_magnitudes(Dtype dtype) {
  const Traits& type = traits(dtype);
  if (type.kind != Kind::kFloat) {
    const Value width = 8 * type.bytes;
    return {0,
            1,
            2,
            3,
            7,
            width - 1,
            width,
            width + 1,
            0x1p53L + 1,
            0x1p63L,
            type.highest - 1,
            type.highest,
            type.highest + 1};
  }
  const Value tiny = ulp(dtype, 0);
  const Value normal = std::ldexp(1.0L, type.min_exponent);
  const Value whole = std::ldexp(1.0L, type.digits - 1);  // from here on there are no fractions
  return {0,
          tiny,
          normal - tiny,
          normal,
          0.1L,
          0.5L - ulp(dtype, 0.25L),
          0.5L,
          1,
          1 + ulp(dtype, 1),
          1.5L,
          2,
          2.5L,
          3,
          7,
          whole - 0.5L,
          whole + 1,
          type.highest / 2,
          type.highest,
          kInf,
          kNan};
}

}  // namespace

// SplitMix64.
uint64_t Sampler::bits() {
  uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

int64_t Sampler::between(int64_t low, int64_t high) {
  return low + static_cast<int64_t>((Uint128{bits()} * (high - low + 1)) >> 64);
}

Values Sampler::uniform(int64_t count, Value low, Value high) {
  Values all(count);
  for (Value& value : all) value = low + (high - low) * 0x1p-63L * static_cast<int64_t>(bits() / 2);
  return all;
}

Values Sampler::integers(int64_t count, int64_t low, int64_t high) {
  Values all(count);
  for (Value& value : all) value = between(low, high);
  return all;
}

Values Sampler::values(Dtype dtype, int64_t count) {
  if (dtype == ND4J_BOOL) return integers(count, 0, 1);
  const Kind kind = traits(dtype).kind;
  Values all(count);
  for (Value& value : all) {
    if (bits() % 2 == 0) {
      value = between(kind == Kind::kUnsigned ? 0 : -4, 7);
    } else if (kind == Kind::kFloat) {
      value = 0x1p-57L * static_cast<int64_t>(bits());
    } else {
      value = wrap_to(dtype, bits());
    }
  }
  return all;
}

Array Sampler::array(Dtype dtype, const Layout& layout) {
  return {dtype, layout, values(dtype, length_of(layout.shape))};
}

Array Sampler::bit_patterns(Dtype dtype, int64_t length) {
  const Dtype carrier = unsigned_of_same_width(dtype);
  Values all(length);
  for (Value& value : all) value = wrap_to(carrier, bits());
  return Array(carrier, all).reinterpreted(dtype);
}

Shape Sampler::shape(int64_t max_length) {
  Shape extents(between(0, 5));
  int64_t room = max_length;
  for (const int32_t axis : permutation(static_cast<int>(extents.size()))) {
    const int64_t longest = one_of(std::array<int64_t, 6>{1, 4, 9, 40, 300, room});
    const int64_t extent = between(1, std::min(longest, room));
    room /= extent;
    extents[axis] = between(0, 79) == 0 ? 0 : extent;
  }
  return extents;
}

Shape Sampler::broadcast_source(const Shape& shape) {
  if (between(0, 1) == 0) return shape;
  Shape source(shape.begin() + between(0, std::ssize(shape) / 2), shape.end());
  for (int64_t& extent : source) extent = between(0, 2) == 0 ? 1 : extent;
  return source;
}

Layout Sampler::output_layout(const Shape& shape) {
  const int rank = static_cast<int>(shape.size());
  if (between(0, 3) == 0) return c_order(shape);
  Shape steps(rank);
  Shape stored(rank);
  for (int axis = 0; axis < rank; ++axis) {
    steps[axis] = between(0, 5) == 0 ? between(2, 3) : 1;
    stored[axis] = shape[axis] * steps[axis] + (between(0, 4) == 0 ? 1 : 0);
  }
  Layout layout = nested(stored, permutation(rank));
  layout.offset = between(0, 3);
  for (int axis = 0; axis < rank; ++axis) {
    layout = layout.sliced(axis, 0, shape[axis], steps[axis]);
    if (between(0, 4) == 0) layout = layout.flipped(axis);
  }
  return layout;
}

Layout Sampler::input_layout(const Shape& shape) {
  Layout layout = output_layout(shape);
  for (int64_t& stride : layout.strides) stride = between(0, 11) == 0 ? 0 : stride;
  return layout;
}

Axes Sampler::axes(int rank) {
  Axes chosen = permutation(rank);
  chosen.resize(between(0, rank));
  for (int32_t& axis : chosen) axis -= between(0, 2) == 0 ? rank : 0;
  return chosen;
}

Axes Sampler::permutation(int rank) {
  Axes order(rank);
  for (int axis = 0; axis < rank; ++axis) {
    order[axis] = axis;
    std::swap(order[axis], order[between(0, axis)]);
  }
  return order;
}

Values special_values(Dtype dtype) {
  Values all;
  for (const Value magnitude : special_magnitudes(dtype)) {
    for (const Value value : {round_to(dtype, magnitude), round_to(dtype, -magnitude)}) {
      const auto same = [&](Value other) { return identical(value, other); };
      if (std::none_of(all.begin(), all.end(), same)) all.push_back(value);
    }
  }
  return all;
}

Array every_bit_pattern(Dtype dtype) {
  const Values patterns = counting(int64_t{1} << (8 * traits(dtype).bytes));
  return Array(unsigned_of_same_width(dtype), patterns).reinterpreted(dtype);
}

Values counting(int64_t count) {
  Values all(count);
  for (int64_t i = 0; i < count; ++i) all[i] = i;
  return all;
}

}  // namespace conformance
