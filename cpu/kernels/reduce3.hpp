// Kernels for the reduce3 family. They sum short runs of terms in plain arithmetic, and leave it to
// the kernels of `sum` to add those up without the error growing.
#pragma once

#include <cstddef>

#include "ops/op.hpp"

namespace nd4j::cpu {

// The run of the across kernel.
constexpr int64_t kAcrossRun = 8;

// Rows of contiguous elements, `stride` elements apart.
struct Lines {
  const std::byte* data;
  int64_t stride;
};

// Writes `sums` by run, then by sum, and then by lane. A line is a vector long or more.
struct PairFold {
  std::byte* sums;
  Lines x;
  Lines y;
  int64_t lanes;
  int64_t depth;
};

// Every row of x against every row of y. y's rows are packed in strips of `strip_width`, or fewer
// in the last, each transposed and contiguous. A strip's width of elements after them is readable.
// Writes `sums` by sum, then by row of x, and then by row of y, in whole blocks and whole strips.
struct PairBlock {
  std::byte* sums;
  Lines x;
  const std::byte* strips;
  int64_t rows;
  int64_t cols;
  int64_t depth;

  // If not null, where the results will go. It is fetched while the sums keep the core busy.
  Lines results;
};

// A matrix of results, from a matrix of each sum. Those lie `plane` numbers apart.
struct PairResults {
  std::byte* results;
  int64_t results_stride;
  Lines sums;
  int64_t plane;
  int64_t rows;
  int64_t cols;
  int64_t count;
};

struct MetricKernels {
  int64_t sum_count = 0;
  DType number = DType::none;    // of the sums
  DType produced = DType::none;  // by finish
  void (*finish)(const PairResults&) = nullptr;
};

struct Reduce3Kernels : MetricKernels {
  int64_t along_run = 0;
  int64_t vector_length = 0;
  void (*along)(const PairFold&) = nullptr;   // a line is a lane
  void (*across)(const PairFold&) = nullptr;  // a line has all lanes
};

struct AllPairsKernels : MetricKernels {
  int64_t block_rows = 0;
  int64_t strip_width = 0;
  void (*sum_block)(const PairBlock&) = nullptr;

  // Null unless the metric takes unit rows. Scales each row, or each column, of a dense matrix.
  void (*scale)(std::byte* matrix, int64_t rows, int64_t cols, const double* scales,
                bool by_row) = nullptr;
};

struct PairKernels {
  Reduce3Kernels reduce3;
  AllPairsKernels all_pairs;
};

// Only `dot` along axes computes in bool.
const PairKernels& pair_kernels(const Op& op, DType compute);

}  // namespace nd4j::cpu
