#include "harness/sizes.hpp"

#include <nd4j/native_ops.h>

namespace conformance {

Shape boundary_lengths(int64_t largest_power) {
  Shape lengths;
  for (int64_t length = 0; length <= 70; ++length) lengths.push_back(length);
  for (int64_t power = 128; power <= largest_power; power *= 2) {
    for (const int64_t length : {power - 1, power, power + 1}) lengths.push_back(length);
  }
  return lengths;
}

std::vector<Shape> boundary_matrices(int64_t length) {
  std::vector<Shape> shapes;
  for (const int64_t width :
       {1,  2,  3,   4,   5,   7,   8,   9,   15,  16,  17,   31,   32,   33,   63,
        64, 65, 100, 127, 128, 129, 255, 256, 257, 513, 1000, 1024, 1025, 2049, 4097}) {
    const int64_t height = length / width + 2;
    shapes.push_back({height, width});
    shapes.push_back({width, height});
  }
  return shapes;
}

std::vector<Shape> degenerate_shapes() {
  Shape deepest(ND4J_MAX_RANK, 1);
  for (const int axis : {0, 5, 11, 17, 30, 31}) deepest[axis] = 2;
  return {{}, {1}, {1, 1, 1}, {0}, {0, 3}, {3, 0}, {2, 0, 5}, {1, 7, 1}, deepest};
}

}  // namespace conformance
