// Dot products and distances.
#pragma once

#include <array>
#include <optional>

#include "harness/call.hpp"

namespace conformance {

inline constexpr std::array kReduce3Names{"dot",
                                          "euclidean_distance",
                                          "manhattan_distance",
                                          "cosine_similarity",
                                          "cosine_distance",
                                          "hamming_distance",
                                          "jaccard_distance"};

// No axes means all of them.
Call reduce3(const std::string& name, const Array& x, const Array& y,
             const std::optional<Axes>& axes = std::nullopt, bool keep_dims = false);

Call all_pairs(const std::string& name, const Array& x, const Array& y);

}  // namespace conformance
