// A block sorts several short lines, or one piece of a long one. The best of each piece go on to
// another round, as a shorter line, until one piece is left.
#pragma once

#include "base/integer.hpp"
#include "launch.cuh"
#include "memory/scratch.hpp"
#include "sort/key_code.hpp"
#include "sort/lines.cuh"
#include "sort/merge.cuh"

namespace nd4j::cuda::sorting {

// With 8-byte keys and their slots, this many threads' runs nearly fill 48 KB.
constexpr int kMostThreads = 512;
constexpr int kLongestPiece = kMostThreads * kRun;

// Each round must make a line several times shorter.
constexpr int kMostKeptOfPiece = kLongestPiece / 4;

// A block's lines and their places, numbered so that neighbours are near in memory.
struct Cells {
  Cells(int lines, int places, bool is_across)
      : inner(is_across ? lines : places), count(lines * places), across(is_across) {}

  struct Cell {
    int line;
    int place;
  };

  __device__ __forceinline__ Cell operator[](int number) const {
    const int outer = inner.divide(number);
    const int rest = number - outer * inner.value;
    return across ? Cell{rest, outer} : Cell{outer, rest};
  }

  Divisor<int32_t> inner;
  int count;
  bool across;
};

struct Round {
  int64_t length;  // of a line
  int piece;       // the length of each of its pieces but the last
  int kept;        // of a piece
  int team;        // threads for a piece
  int lines;       // in a block
  int64_t groups;  // of so many lines
  Cells read;
  Cells written;

  // Rows of indices into the input's lines: those that this round chooses among, and those that it
  // chooses. They are null in the first round and in the last.
  const int64_t* candidates;
  int64_t* winners;
  int64_t winner_count;  // in a row
};

template <class Key, bool kStable>
__global__ void __launch_bounds__(kMostThreads)
    sort_pieces(const __grid_constant__ Lines lines, const Round round, const KeyCode<Key> code) {
  const int thread = static_cast<int>(threadIdx.x);
  const int threads = static_cast<int>(blockDim.x);
  const int64_t piece = blockIdx.x / static_cast<unsigned>(round.groups);
  const int64_t first_line = (blockIdx.x - piece * round.groups) * round.lines;
  const int64_t first_place = piece * round.piece;
  const auto count = static_cast<int>(min(int64_t{round.lines}, lines.count - first_line));
  const auto length = static_cast<int>(min(int64_t{round.piece}, round.length - first_place));
  const int pitch = round.team * kRun;
  auto* starts = shared_memory<LineStart>();
  auto* keys = reinterpret_cast<Key*>(starts + round.lines);
  auto* slots = reinterpret_cast<uint16_t*>(keys + round.lines * pitch);
  const auto index_of = [&](int line, int slot) {
    const int64_t place = first_place + slot;
    if (!kStable || round.candidates == nullptr) return place;
    return round.candidates[(first_line + line) * round.length + place];
  };

  if (thread < count) starts[thread] = lines.starts.offsets(first_line + thread);
  __syncthreads();

  // A cell that does not exist reads the operand's first element, and keeps nothing.
  std::array<int64_t, kRun> offsets;
  std::array<int, kRun> homes;
#pragma unroll
  for (int i = 0; i < kRun; ++i) {
    const auto [line, slot] = round.read[thread + i * threads];
    const bool exists = line < count && slot < length;
    offsets[i] = exists ? lines.offset(starts[line], Lines::kInput, index_of(line, slot)) : 0;
    homes[i] = exists ? line * pitch + slot : -1;
  }
  const std::array<Key, kRun> bits = lines.read<Key>(offsets);
#pragma unroll
  for (int i = 0; i < kRun; ++i) {
    if (homes[i] >= 0) keys[homes[i]] = kStable ? code.rank(bits[i]) : code.encode(bits[i]);
  }
  __syncthreads();

  const int own = min(thread / round.team, count - 1);
  SharedLine<Key, kStable>{keys + own * pitch, slots + own * pitch}.sort(
      length, round.kept, thread - own * round.team, round.team);

  for (int number = thread; number < round.written.count; number += threads) {
    const auto [line, place] = round.written[number];
    if (line >= count || place >= length) continue;
    if constexpr (kStable) {
      const int64_t index = index_of(line, slots[line * pitch + place]);
      if (round.winners == nullptr) {
        lines.write_index<Key>(starts[line], place, index);
      } else {
        round.winners[(first_line + line) * round.winner_count + piece * round.kept + place] =
            index;
      }
    } else {
      lines.write_value(starts[line], place, code.decode(keys[line * pitch + place]));
    }
  }
}

inline Round plan_round(const Lines& lines, int64_t length, int kept) {
  const int64_t pieces = ceil_divide(length, kLongestPiece);
  const auto piece = static_cast<int>(ceil_divide(length, pieces));
  const auto team = static_cast<int>(ceil_divide(piece, kRun));
  // Lines that lie side by side get a larger block, until it reads whole sectors of 32 bytes.
  const int wanted = std::max(kThreads / team, lines.reads_across ? 32 / lines.size : 1);
  const auto count =
      static_cast<int>(std::min<int64_t>({wanted, kMostThreads / team, lines.count}));
  const int64_t last_piece = length - (pieces - 1) * piece;
  return {length,
          piece,
          kept,
          team,
          count,
          ceil_divide(lines.count, count),
          {count, piece, lines.reads_across},
          {count, kept, lines.writes_across && pieces == 1},
          nullptr,
          nullptr,
          (pieces - 1) * kept + std::min<int64_t>(kept, last_piece)};
}

template <class Key, bool kStable>
void run_rounds(Context& context, const SortTask& task) {
  const Lines lines(task);
  const KeyCode<Key> code(task.dtype(), task.descending);
  Scratch candidates;
  for (int64_t length = task.along.extent;;) {
    Round round = plan_round(lines, length, static_cast<int>(task.kept));
    const int64_t pieces = ceil_divide(length, round.piece);
    Scratch winners;
    if (pieces > 1) winners = Scratch(context, lines.count * round.winner_count * sizeof(int64_t));
    round.candidates = candidates.as<int64_t>();
    round.winners = winners.as<int64_t>();
    const size_t slot_bytes = sizeof(Key) + (kStable ? sizeof(uint16_t) : 0);
    launch(context,
           {round.groups * pieces, static_cast<int>(round_up(round.lines * round.team, kWarp)),
            round.lines * (sizeof(LineStart) + slot_bytes * round.team * kRun)},
           sort_pieces<Key, kStable>, lines, round, code);
    if (pieces == 1) return;
    candidates = std::move(winners);
    length = round.winner_count;
  }
}

inline bool fits_blocks(const SortTask& task) {
  return task.along.extent <= kLongestPiece || task.kept <= kMostKeptOfPiece;
}

inline void sort_in_blocks(Context& context, const SortTask& task) {
  const bool stable = task.wants(SortTask::kIndices);
  if (size_of(task.dtype()) == 8) {
    (stable ? run_rounds<uint64_t, true> : run_rounds<uint64_t, false>)(context, task);
  } else {
    (stable ? run_rounds<uint32_t, true> : run_rounds<uint32_t, false>)(context, task);
  }
}

}  // namespace nd4j::cuda::sorting
