// Sums of many arrays, threshold encoding and shuffling, as docs/training.md defines them.
#pragma once

#include <nd4j/training.h>

#include "harness/call.hpp"
#include "oracle/random.hpp"

namespace conformance {

Call accumulate(const std::vector<Array>& xs);
Call average(const std::vector<Array>& xs);

// An average that is written to the inputs too. `z` may be null.
nd4j_status propagate(const std::vector<Array>& xs, const Array* z);

// A header and these entries, with the checksum that they have.
Values encoding(int64_t length, double threshold, const Values& entries);

struct Encoded {
  Values entries;
  Values residual;
  double threshold;  // as rounded
};

Encoded expect_encoded(const Array& x, double threshold, int64_t limit);
nd4j_status count_reaching(const Array& x, double threshold, int64_t* count);
nd4j_status encode(const Array& x, double threshold, const Array& z);
nd4j_status decode(const Array& encoded, const Array& z);

std::vector<int64_t> expect_permutation(State state, int64_t length);

// The partner of one step.
int64_t expect_partner(State state, int64_t step);

// What x is to hold once that permutation has reordered it along an axis.
Values reordered(const Array& x, int axis, const std::vector<int64_t>& permutation);

// Both first give the default generator `state`.
Call permutation(State state, Dtype dtype, int64_t length);
nd4j_status shuffle(State state, const std::vector<Array>& xs, const Axes& axes);

}  // namespace conformance
