// The ops that place values without computing on them: copy, where, fill and arange.
#pragma once

#include "harness/call.hpp"

namespace conformance {

// In these three, `dtype` is the output's.
Call copy_as(Dtype dtype, const Array& x);
Call fill(Dtype dtype, const nd4j_scalar& value);
Call arange(Dtype dtype, const Shape& shape, const nd4j_scalar& start, const nd4j_scalar& step);

Call where(const Array& condition, const Array& x, const Array& y);

}  // namespace conformance
