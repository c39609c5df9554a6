// Seeded values, shapes and layouts, the same on every platform.
#pragma once

#include "harness/array.hpp"

namespace conformance {

class Sampler {
 public:
  explicit Sampler(uint64_t seed) : state_(seed) {}

  uint64_t bits();
  int64_t between(int64_t low, int64_t high);  // both included

  template <class List>
  auto one_of(const List& list) {
    return list[between(0, std::ssize(list) - 1)];
  }

  Values uniform(int64_t count, Value low, Value high);
  Values integers(int64_t count, int64_t low, int64_t high);

  // Half are small whole numbers, which gives ties and zeros. The rest span an integer dtype's
  // whole range, or are floats of either sign below 64.
  Values values(Dtype dtype, int64_t count);
  Array array(Dtype dtype, const Layout& layout);
  Array array(Dtype dtype, int64_t length) { return array(dtype, c_order({length})); }

  // A vector of uniform bit patterns: every exponent, subnormals and both kinds of NaN.
  Array bit_patterns(Dtype dtype, int64_t length);

  // Rank 0 to 5, with extents of 1 often and of 0 now and then.
  Shape shape(int64_t max_length);

  // A shape that broadcasts to this one.
  Shape broadcast_source(const Shape& shape);

  // Any nesting of the axes, with gaps, reversals and an offset. An input's may have zero strides.
  Layout output_layout(const Shape& shape);
  Layout input_layout(const Shape& shape);

  // Any subset in any order, some counted from the end.
  Axes axes(int rank);

 private:
  Axes permutation(int rank);

  uint64_t state_;
};

// Zeros, ones, halves, limits and their neighbours, subnormals, infinities and NaN.
Values special_values(Dtype dtype);

// A vector of every bit pattern of a dtype of one or two bytes.
Array every_bit_pattern(Dtype dtype);

// 0, 1, 2, ...
Values counting(int64_t count);

}  // namespace conformance
