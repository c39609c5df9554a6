// A batch of binary searches goes down one level at a time, so that their loads are all in flight
// together and their comparisons are vector ones.
#include <bit>

#include "kernels/sort.hpp"
#include "sort/backend.hpp"
#include "sort/pick.hpp"
#include "staging.hpp"
#include "team.hpp"
#include "tiling.hpp"

namespace nd4j::cpu {
namespace {

constexpr int64_t kBatch = 256;

template <class Key>
void search_tiles(const SearchTask& task, const Tiling& tiling, int64_t first, int64_t count) {
  const SortKernels<Key>& kernels = sort_kernels<Key>();
  const KeyCode<Key> code(task.compared, false);
  const Stage stage = Stage::input(task.plan.dtypes[1], task.compared, task.compared);
  const Conversion cast(task.sorted_dtype, task.compared, task.compared);
  const int64_t size = size_of(task.sorted_dtype);
  alignas(64) Key wanted[kBatch];
  alignas(64) Key probed[kBatch];
  alignas(64) int64_t places[kBatch];
  alignas(64) std::byte uncast[kBatch * sizeof(int64_t)];
  const auto bytes = [](auto* array) { return reinterpret_cast<std::byte*>(array); };

  for (TileCursor cursor(tiling, first); count > 0; --count, cursor.advance()) {
    const auto tile = [&](int i) {
      return Tile{task.plan.data[i] + cursor.offset(i) * size_of(task.plan.dtypes[i]),
                  tiling.axes[0].strides[i], tiling.axes[1].strides[i]};
    };
    const TileShape shape{cursor.extent(0), cursor.extent(1)};
    const int64_t batch = shape.length();
    stage.load(bytes(wanted), tile(1), shape);
    kernels.rank(wanted, wanted, batch, code);
    std::fill_n(places, batch, 0);
    // Each answer is from its place to `left` past it, which never passes the end.
    for (int64_t left = task.length; left > 0; left /= 2) {
      const int64_t step = left - left / 2;
      pick(size, {cast ? uncast : bytes(probed), 1},
           {task.sorted + (step - 1) * task.stride * size, task.stride}, {bytes(places), 1}, batch);
      if (cast) cast(bytes(probed), uncast, batch);
      kernels.advance(places, probed, wanted, batch, step, task.right, code);
    }
    move_kernel(sizeof(int64_t))(tile(0), {bytes(places), 1, shape.cols}, shape);
  }
}

}  // namespace
}  // namespace nd4j::cpu

void nd4j::backend::search(Context& context, const SearchTask& task) {
  using namespace cpu;
  Tiling tiling;
  for (int i = 0; i < task.plan.rank; ++i) tiling.add(task.plan.axes[i]);
  tiling.pad(2);
  std::swap(tiling.axes[1], tiling.axes[tiling.side_axis(1, tiling.axes[0].extent)]);
  tiling.steps[0] = std::min(tiling.axes[0].extent, kBatch);
  tiling.steps[1] = std::min(tiling.axes[1].extent, kBatch / tiling.steps[0]);
  const auto run = size_of(task.compared) == 8 ? search_tiles<int64_t> : search_tiles<int32_t>;
  const int64_t levels = std::bit_width<uint64_t>(task.length);
  parallel_for(context, tiling.tile_count(), work_of(task.plan.length, 16 * (levels + 1)),
               [&](int64_t begin, int64_t end) { run(task, tiling, begin, end - begin); });
}
