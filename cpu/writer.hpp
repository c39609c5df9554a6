#pragma once

#include <cstdint>

#include "kernels/move.hpp"

namespace nd4j::cpu {

// Moves tiles into an output. One too large to stay in cache is written past it, which saves
// reading each line before it is overwritten.
class Writer {
 public:
  Writer(int64_t element_size, int64_t output_length);

  bool streams() const { return streams_; }
  MoveKernel move() const { return move_; }

  // Each thread calls this after its last move, so that the others see what it wrote.
  void finish() const;

 private:
  bool streams_;
  MoveKernel move_;
};

}  // namespace nd4j::cpu
