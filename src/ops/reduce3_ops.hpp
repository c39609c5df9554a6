// Reduce3 ops have the numbers 500 to 549.
#pragma once

#include "ops/row.hpp"
#include "reduce3/metrics.hpp"

namespace nd4j {

template <class Metric, TypeRule kRule = rules::kQuotient>
using Reduce3 = FunctorRow<Family::reduce3, Metric, kRule>;

struct Reduce3Ops {
  static constexpr void each(auto&& row) {
    using namespace metrics;
    row(Reduce3<Dot, rules::kAny>(500, "dot"));
    row(Reduce3<Euclidean>(501, "euclidean_distance"));
    row(Reduce3<Manhattan>(502, "manhattan_distance"));
    row(Reduce3<CosineSimilarity>(503, "cosine_similarity"));
    row(Reduce3<CosineDistance>(504, "cosine_distance"));
    row(Reduce3<Hamming>(505, "hamming_distance"));
    row(Reduce3<Jaccard>(506, "jaccard_distance"));
  }
};

}  // namespace nd4j
