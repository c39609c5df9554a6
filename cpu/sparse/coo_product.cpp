// COO times dense. Any entry may touch any row, so threads take parts of the entries, each adding
// into a sum of its own, and strips of the columns. Both depend on the sizes alone.
#include <algorithm>
#include <array>
#include <bit>

#include "base/integer.hpp"
#include "kernels/sparse.hpp"
#include "sparse/backend.hpp"
#include "sparse/cost.hpp"
#include "sparse/dense_rows.hpp"
#include "team.hpp"

namespace nd4j::cpu {
namespace {

constexpr int64_t kMostParts = 16;
// A part must have this many entries for each row of the sum that it clears and merges.
constexpr int64_t kEntriesPerRow = 32;
// The parts' sums may take this much, or else a byte for every two entries.
constexpr int64_t kSumBytes = int64_t{1} << 20;
constexpr int64_t kStripBytes = 512;

// Entries go by blocks. A block whose first few mostly share their neighbours' rows is summed by
// runs in registers, since adding to one row in memory over and over waits on each store.
constexpr int64_t kBlockEntries = 1024;
constexpr int64_t kSampledEntries = 32;
constexpr int64_t kShortestRun = 4;

template <class Index>
void add_block(const Coo& block, const DenseOperands& dense) {
  const auto* rows = reinterpret_cast<const Index*>(block.rows);
  const int64_t sampled = std::min(block.count, kSampledEntries);
  int64_t changes = 1;
  for (int64_t i = 1; i < sampled; ++i) changes += rows[i] != rows[i - 1] ? 1 : 0;
  if (changes * kShortestRun > sampled) {
    for_each_panel(block.types, dense,
                   [&](const Panel& panel, const auto& part) { panel.add_entries(block, part); });
    return;
  }
  std::array<int64_t, kBlockEntries + 1> starts;
  std::array<int64_t, kBlockEntries> run_rows;
  starts[0] = 0;
  int64_t count = 1;
  for (int64_t i = 1; i < block.count; ++i) {
    starts[count] = i;
    count += rows[i] != rows[i - 1] ? 1 : 0;
  }
  starts[count] = block.count;
  for (int64_t run = 0; run < count; ++run) run_rows[run] = rows[starts[run]];
  const Runs runs{starts.data(), count, run_rows.data(), block.cols, block.values};
  for_each_panel(block.types, dense,
                 [&](const Panel& panel, const auto& part) { panel.multiply_runs(runs, part); });
}

void add_entries(const Coo& a, const DenseOperands& dense) {
  const auto add = a.types.index == DType::int32 ? add_block<int32_t> : add_block<int64_t>;
  for (int64_t begin = 0; begin < a.count; begin += kBlockEntries) {
    add(a.between(begin, std::min(a.count, begin + kBlockEntries)), dense);
  }
}

int64_t part_count(const Coo& a, int64_t sum_bytes, int64_t work) {
  const int64_t affordable =
      std::min({kMostParts, work / kWorkPerThread, a.count / kEntriesPerRow / a.shape.rows,
                1 + std::max(kSumBytes, a.count / 2) / sum_bytes});
  return std::bit_floor<uint64_t>(std::max<int64_t>(affordable, 1));
}

void multiply_coo(const Context& context, const Coo& a, const DenseOperands& dense) {
  const DType dtype = a.types.value;
  const int64_t m = a.shape.rows;
  const int64_t work = work_of_time(coo_time(dtype, a.count, dense.n));
  // Whole cache lines, so that no two threads write to one.
  const int64_t sum_bytes = round_up(m * dense.n * size_of(dtype), 64);
  const int64_t parts = part_count(a, sum_bytes, work);
  const int64_t strip_width = kStripBytes / size_of(dtype);
  const int64_t strips = ceil_divide(dense.n, strip_width);
  const Scratch memory = parts > 1 ? Scratch((parts - 1) * sum_bytes) : Scratch();
  const auto sum_of = [&](int64_t part) {
    return part == 0 ? dense.z : DenseRows{memory.data() + (part - 1) * sum_bytes, dense.n};
  };

  // A lone task would clear a large z on one thread.
  const bool cleared = parts * strips == 1;
  if (cleared) {
    parallel_for(context, m, sum_bytes, [&](int64_t begin, int64_t end) {
      clear_rows(corner(dense.z, dtype, begin), dtype, {end - begin, dense.n});
    });
  }
  parallel_for(context, parts * strips, work + sum_bytes, [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t part = task / strips;
      const int64_t col = task % strips * strip_width;
      const DenseOperands strip{corner(dense.b, dtype, 0, col), corner(sum_of(part), dtype, 0, col),
                                std::min(strip_width, dense.n - col)};
      if (!cleared) clear_rows(strip.z, dtype, {m, strip.n});
      add_entries(a.between(a.count * part / parts, a.count * (part + 1) / parts), strip);
    }
  });
  parallel_for(context, m, 2 * (parts - 1) * sum_bytes, [&](int64_t begin, int64_t end) {
    for (int64_t part = 1; part < parts; ++part) {
      add_rows(corner(dense.z, dtype, begin), corner(sum_of(part), dtype, begin), dtype,
               {end - begin, dense.n});
    }
  });
}

}  // namespace
}  // namespace nd4j::cpu

void nd4j::backend::multiply(Context& context, const Coo& a, const DenseOperands& dense) {
  cpu::multiply_coo(context, a, dense);
}
