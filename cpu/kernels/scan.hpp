// The loops of a scan, on contiguous runs of the compute type. `z` is `x` or apart from it.
#pragma once

#include "kernels/move.hpp"
#include "ops/op.hpp"
#include "scan/scanners.hpp"

namespace nd4j::cpu {

// Room for any scanner's State.
struct Carry {
  alignas(double) std::byte bytes[2 * sizeof(double)];
};

// What is known of a run before anything is known of the elements ahead of it.
struct Survey {
  Carry total;
  functors::Reach reach;
};

// The states of the lines that `across` works on, in a layout of its own.
constexpr int64_t kMostAcross = 1024;
struct alignas(64) AcrossStates {
  std::byte bytes[kMostAcross * sizeof(Carry) + kCacheLineBytes];
};

struct ScanKernels {
  Carry (*start)();
  Survey (*survey)(const std::byte* x, int64_t length);

  // Moves the carry past a run, or returns false if the run must be taken in order.
  bool (*pass)(Carry& carry, const Survey& run);

  // Scans a run that `pass` has accepted, from the carry as it was before. It starts fetching as
  // many bytes from `ahead`.
  void (*emit)(std::byte* z, const std::byte* x, int64_t length, const Carry& carry,
               const std::byte* ahead);

  // The three above in one, for any run. The carry is of no use after the last run of a line.
  void (*along)(std::byte* z, const std::byte* x, int64_t length, Carry& carry, bool last);

  // Scans each row in order. They are whole lines, too short to need compensation.
  void (*plain)(const Tile& z, const Tile& x, TileShape shape);

  // Scans each column down the rows. The tiles have a col_stride of 1.
  void (*across)(const Tile& z, const Tile& x, TileShape shape, AcrossStates& states, bool first);
};

const ScanKernels& scan_kernels(const Op& op, DType compute);

}  // namespace nd4j::cpu
