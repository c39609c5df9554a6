// The two steps after a reduce3 kernel: adding up the sums of its runs, and writing the results.
#pragma once

#include <algorithm>

#include "kernels/reduce.hpp"
#include "kernels/reduce3.hpp"
#include "reduce3/backend.hpp"
#include "staging.hpp"

namespace nd4j::cpu {

// Rows of states of `sum`, whose error does not grow with what they absorb. Bools add up
// as `any` does.
class Totals {
 public:
  static constexpr int64_t kMostStateBytes = 16;

  explicit Totals(DType number)
      : kernels_(reduce_kernels(op_for(number), number)), size_(size_of(number)) {}

  int64_t bytes(int64_t width) const { return width * kernels_.state_size; }

  void start(std::byte* states, int64_t width) const { kernels_.start(states, width); }

  // `sums` has `runs` rows of `width` numbers.
  void absorb(std::byte* states, const std::byte* sums, int64_t width, int64_t runs) const {
    if (width == 1) return kernels_.along({states, sums, 1, runs, 0, 0, 0});
    for (int64_t lane = 0; lane < width; lane += kMaxLanes) {
      kernels_.across({states + bytes(lane), sums + lane * size_, std::min(kMaxLanes, width - lane),
                       runs, width, 0, 0});
    }
  }

  // Whether no further sum can change any of them.
  bool settled(const std::byte* states, int64_t width) const {
    return kernels_.settled != nullptr && kernels_.settled(states, width);
  }

  void merge(std::byte* states, const std::byte* others, int64_t width) const {
    kernels_.merge(states, others, width, 0);
  }

  void finish(std::byte* sums, const std::byte* states, int64_t width) const {
    kernels_.finish(sums, states, width, {});
  }

 private:
  static const Op& op_for(DType number) {
    static const Op& sum = op_named("sum");
    static const Op& any = op_named("any");
    return number == DType::boolean ? any : sum;
  }

  const ReduceKernels& kernels_;
  int64_t size_;
};

class ResultWriter {
 public:
  // `count` is the number of pairs for each output.
  ResultWriter(const MetricKernels& kernels, const PairTypes& types, DType stored, int64_t count)
      : kernels_(kernels),
        output_(Stage::output(stored, types.result, kernels.produced)),
        most_(kBlockBytes / std::max(size_of(stored), size_of(kernels.produced))),
        stored_size_(size_of(stored)),
        count_(count) {}

  // Each sum is a matrix of z's shape, `plane` numbers after the one before. `room` is overwritten.
  void write(const Tile& z, TileShape shape, Lines sums, int64_t plane, Block& room) const {
    if (!output_.converts() && z.col_stride == 1) {
      kernels_.finish({z.data, z.row_stride, sums, plane, shape.rows, shape.cols, count_});
      return;
    }
    const int64_t step = most_ / shape.cols;
    for (int64_t row = 0; row < shape.rows; row += step) {
      const int64_t rows = std::min(step, shape.rows - row);
      const Lines part{sums.data + row * sums.stride * size_of(kernels_.number), sums.stride};
      kernels_.finish({room.bytes, shape.cols, part, plane, rows, shape.cols, count_});
      output_.store({z.data + row * z.row_stride * stored_size_, z.col_stride, z.row_stride},
                    room.bytes, {shape.cols, rows});
    }
  }

 private:
  const MetricKernels& kernels_;
  Stage output_;
  int64_t most_;  // results that fit a block
  int64_t stored_size_;
  int64_t count_;
};

}  // namespace nd4j::cpu
