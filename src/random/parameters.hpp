// From a caller's parameters to the distribution that a backend runs, or to a refusal.
#pragma once

#include <nd4j/dtype.h>

#include <span>

#include "random/distributions.hpp"

namespace nd4j::random {

// As many as the op's row says.
using Parameters = std::span<const nd4j_scalar>;

// `dtype` is the result's, and one that the op takes.
using Maker = Distribution (*)(Parameters parameters, DType dtype);

Distribution uniform(Parameters parameters, DType dtype);
Distribution normal(Parameters parameters, DType dtype);
Distribution truncated_normal(Parameters parameters, DType dtype);
Distribution log_normal(Parameters parameters, DType dtype);
Distribution exponential(Parameters parameters, DType dtype);
Distribution bernoulli(Parameters parameters, DType dtype);
Distribution binomial(Parameters parameters, DType dtype);
Distribution integers(Parameters parameters, DType dtype);
Distribution dropout(Parameters parameters, DType dtype);
Distribution inverted_dropout(Parameters parameters, DType dtype);
Distribution alpha_dropout(Parameters parameters, DType dtype);

}  // namespace nd4j::random
