#include <bit>

#include "device_wide.hpp"
#include "sparse/ordering.hpp"
#include "sparse/vectors.cuh"

namespace nd4j::cuda {
namespace {

// A key is the row above the column, where a width of 0 leaves either out.
struct KeyWidths {
  int row_bits;
  int col_bits;
};

struct MakeKey {
  __device__ void operator()(int64_t i) const {
    if (first_pass) positions[i] = i;
    const int64_t entry = positions[i];
    const uint64_t row = widths.row_bits != 0 ? entries.rows[entry] : 0;
    keys[i] = row << widths.col_bits | (widths.col_bits != 0 ? entries.cols[entry] : 0);
  }
  Entries entries;
  KeyWidths widths;
  bool first_pass;
  uint64_t* keys;
  int64_t* positions;
};

struct Permute {
  __device__ void operator()(int64_t i) const {
    const int64_t entry = positions[i];
    const int64_t row = from.rows[entry];
    const int64_t col = from.cols[entry];
    const double value = from.values[entry];
    to.rows.set(i, row);
    to.cols.set(i, col);
    to.values.set(i, value);
  }
  Entries from;
  Entries to;
  const int64_t* positions;
};

struct FindStart {
  __device__ void operator()(int64_t row) const { starts[row] = count_below(rows, count, row); }
  Indices rows;
  int64_t count;
  int64_t* starts;
};

int bits_to_number(int64_t extent) { return std::bit_width(static_cast<uint64_t>(extent - 1)); }

Scratch sorted_positions(Context& context, const Coo& a, EntryOrder order) {
  Scratch keys(context, a.count * sizeof(uint64_t));
  Scratch positions(context, a.count * sizeof(int64_t));
  const auto pass = [&](KeyWidths widths, bool first) {
    for_each_number(
        context, a.count,
        MakeKey{Entries(a), widths, first, keys.as<uint64_t>(), positions.as<int64_t>()});
    sort_by_key(context, keys, positions, a.count, widths.row_bits + widths.col_bits);
  };
  const int row_bits = bits_to_number(a.shape.rows);
  const int col_bits = order == EntryOrder::rows ? 0 : bits_to_number(a.shape.cols);
  if (row_bits + col_bits <= 64) {
    pass({row_bits, col_bits}, true);
  } else {
    pass({0, col_bits}, true);
    pass({row_bits, 0}, false);
  }
  return positions;
}

}  // namespace

std::optional<OwnedEntries> sorted_copy(Context& context, const Coo& a, EntryOrder order) {
  if (is_in_order(context, a, order)) return std::nullopt;
  const Scratch positions = sorted_positions(context, a, order);
  OwnedEntries sorted(context, a.shape, a.types, a.count);
  for_each_number(context, a.count,
                  Permute{Entries(a), Entries(sorted.coo), positions.as<int64_t>()});
  return sorted;
}

Scratch row_starts(Context& context, const Coo& a) {
  Scratch starts(context, (a.shape.rows + 1) * sizeof(int64_t));
  for_each_number(context, a.shape.rows + 1,
                  FindStart{{a.rows, a.types.index}, a.count, starts.as<int64_t>()});
  return starts;
}

}  // namespace nd4j::cuda
