// Rounding to each dtype, and its bytes.
#pragma once

#include <cstdint>

#include "harness/dtypes.hpp"

namespace conformance {

// The nearest value of a float dtype, ties to even. An integer dtype truncates, saturates and takes
// NaN as 0. bool is true for all but zero.
Value round_to(Dtype dtype, Value value);

// `value` is one that int64 or uint64 holds.
Int128 as_integer(Value value);

// The low bits of an integer, read as an integer dtype. bool is true for all but zero.
Value wrap_to(Dtype dtype, Int128 value);

// What a copy makes of a value.
Value cast(Value value, Dtype from, Dtype to);

// The gap between neighbouring values of a float dtype at this magnitude.
Value ulp(Dtype dtype, Value value);

// Tells -0 from +0, and takes all NaNs as one.
bool identical(Value a, Value b);

// Stores what round_to gives.
void store(Dtype dtype, Value value, uint8_t* element);
Value load(Dtype dtype, const uint8_t* element);

}  // namespace conformance
