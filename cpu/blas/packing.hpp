// An operand that a product's kernel cannot take where it lies passes through a panel.
#pragma once

#include "blas/tile_kernels.hpp"
#include "staging.hpp"

namespace nd4j::cpu {

class Packer {
 public:
  // Values are cast by way of `via`. A panel holds the matrices by rows if `by_rows`, and otherwise
  // by whichever of rows and columns x lies by.
  Packer(const Matrix& x, DType via, DType compute, bool by_rows);

  // Where a panel holds `count` matrices of x's shape.
  Stack layout(std::byte* panel, const Stack& x, int64_t count) const;

  Stack load(std::byte* panel, const Stack& x, int64_t count) const;
  void store(const Stack& x, std::byte* panel, int64_t count) const;

 private:
  // Calls move(part of the panel, tile of x, shape) on pieces that each fit a Block.
  template <class Move>
  void for_each_piece(std::byte* panel, const Stack& x, int64_t count, const Move& move) const;

  Stage input_;
  Stage output_;
  DType compute_;
  bool by_rows_;
};

}  // namespace nd4j::cpu
