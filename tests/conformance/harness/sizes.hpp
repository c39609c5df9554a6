// Sizes on both sides of the points where a backend changes how it works.
#pragma once

#include <vector>

#include "harness/layout.hpp"

namespace conformance {

// 0 to 70, then each power of two up to `largest_power` with its two neighbours. Larger
// vector widths, blocks and thread chunks are powers of two.
Shape boundary_lengths(int64_t largest_power = 1 << 18);

// Matrices of about `length` elements with one axis at or beside a vector, tile or block width, in
// both orientations.
std::vector<Shape> boundary_matrices(int64_t length);

// Rank 0, single elements, empty arrays and rank 32.
std::vector<Shape> degenerate_shapes();

// Enough elements that any op is cut into several chunks for threads, the last one partial.
inline constexpr int64_t kThreadedLength = 300007;

}  // namespace conformance
