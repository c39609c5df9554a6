// BLAS and matmul.
#pragma once

#include "harness/call.hpp"

namespace conformance {

// asum, nrm2 or iamax.
Call measure(const std::string& name, const Array& x);
Call dot(const Array& x, const Array& y);

// The routines below read their output too, so each is bound to the array that it must be run on.
Call axpy(Value alpha, const Array& x, const Array& y);
Call scal(Value alpha, const Array& x);
Call vector_copy(const Array& x, const Array& y);
Call gemv(Value alpha, const Array& a, const Array& x, Value beta, const Array& y);
Call ger(Value alpha, const Array& x, const Array& y, const Array& a);
Call gemm(Value alpha, const Array& a, const Array& b, Value beta, const Array& c);

// Float results must be exact, so the inputs are to be small whole numbers.
Call matmul(const Array& x, const Array& y);

}  // namespace conformance
