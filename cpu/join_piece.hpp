#pragma once

#include "concat/backend.hpp"
#include "kernels/move.hpp"

namespace nd4j::cpu {

// Copies elements [begin, end) of a piece, counted through its nest, to their places in the output.
// `move` is for the output's elements.
void copy_piece_range(const JoinTask& task, const JoinPiece& piece, MoveKernel move, int64_t begin,
                      int64_t end);

// Whether the piece is large and transposed, so that it needs the tiles of a whole copy.
bool needs_tiles(const JoinTask& task, const JoinForm& form);

// Copies such a piece, on the team.
void copy_piece_in_tiles(Context& context, const JoinTask& task, const JoinPiece& piece);

inline std::byte* target_of(const JoinTask& task, const JoinPiece& piece) {
  return task.z + piece.place * task.place_stride * size_of(task.z_dtype);
}

inline bool casts(const JoinTask& task, const JoinForm& form) {
  return form.dtype != task.z_dtype || task.result != task.z_dtype;
}

}  // namespace nd4j::cpu
