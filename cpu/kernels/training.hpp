// Kernels for sums of many arrays, threshold encoding and shuffling.
#pragma once

#include "training/backend.hpp"

namespace nd4j::cpu {

// Runs of float32, float64 or 64-bit integers, to be added in order. Sums are float64 or uint64.
struct Addition {
  std::span<const std::byte* const> runs;
  int64_t length;
  std::byte* sums;
  bool carries;  // `sums` holds what came before; otherwise they start from zero
  std::byte* z;  // takes the result, and may be a run; null if the sums go on
  SumScale scale;
};

// Float64 totals that keep their rounding errors.
struct Totals {
  double* sums;
  double* errors;
};

// Some consecutive steps of a shuffle, on items that are `stride` bytes apart.
struct Swaps {
  std::byte* data;
  int64_t stride;
  int64_t first_step;
  std::span<const int64_t> partners;
};

struct TrainingKernels {
  using Add = void (*)(const Addition& addition);
  Add add_float32;
  Add add_float64;
  Add add_integers;
  void (*absorb)(Totals totals, const double* sums, int64_t length);
  void (*round_totals)(Totals totals, int64_t length, double* sums);

  // Sets a bit for each element that reaches the threshold, 64 to a word, and returns how many.
  using Mark = int64_t (*)(const std::byte* x, int64_t length, double threshold, uint64_t* bits);
  Mark mark_float32;
  Mark mark_float64;

  // Whether any entry after the first is out of range or of order, and the sum of those.
  bool (*spoilt)(std::span<const int32_t> entries, uint32_t length, uint32_t& sum);

  // `first_step` is a multiple of kPartnerBatch, and there are at most that many partners.
  void (*draw_partners)(const random::Stream& stream, int64_t first_step,
                        std::span<int64_t> partners);

  // For items that are runs of bytes.
  void (*swap_runs)(const Swaps& swaps, int64_t bytes);
};

constexpr int64_t kPartnerBatch = 1024;

const TrainingKernels& training_kernels();

}  // namespace nd4j::cpu
