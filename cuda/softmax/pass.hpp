// One launch of the softmax kernel. A team of threads holds a segment of a line in its registers.
#pragma once

#include "softmax/backend.hpp"

namespace nd4j::cuda {

// How many elements a thread holds, in short lines and in all others.
constexpr int kFewHeld = 4;
constexpr int kManyHeld = 16;

// Neighbours along a line move this many at a time, where they are aligned.
constexpr int kSoftmaxPacket = 4;

constexpr int kLargestSoftmaxBlock = 512;

// All but the last are powers of two.
struct SoftmaxTeams {
  int held;
  int members;
  int teams;    // in a block
  bool across;  // neighbouring threads take neighbouring lines, and not neighbouring steps
  int64_t segments;
};

// Values of the compute type, as softmax/tally.hpp describes them. Null when there are none.
struct TallyArrays {
  std::byte* peaks = nullptr;
  std::byte* rests = nullptr;
  int64_t line_stride = 0;
  int64_t segment_stride = 0;
};

struct SoftmaxPass {
  const SoftmaxTask& task;
  SoftmaxTeams teams;
  bool packed = false;

  // Where the input is the peaks of an earlier pass: their rests, laid out alike.
  const std::byte* rests = nullptr;

  // Where the tally of each segment goes, instead of any result.
  TallyArrays found{};

  // The tallies of the whole lines, which the pass then need not find.
  TallyArrays known{};
};

void launch_softmax(Context& context, const SoftmaxPass& pass);

}  // namespace nd4j::cuda
