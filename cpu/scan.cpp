// Threads take whole bundles of lines where there are enough. Otherwise they share each bundle in
// waves: they survey its segments, one thread passes the carries over those, and all scan them.
// The carry into a segment comes from the same surveys either way, and so do the result's bits.
#include <memory>

#include "scan_tiles.hpp"
#include "team.hpp"

namespace nd4j::cpu {
namespace {

// A thread's part of a wave, which stays in its L2 from the survey to the scan.
constexpr int64_t kWaveBytes = 256 << 10;

// A scan costs more than moving its bytes.
constexpr int64_t kWorkPerElement = 16;

using Carries = std::array<Carry, kMostLongLines>;

class Scanner {
 public:
  Scanner(const ScanTask& task, const ScanTiles& tiles)
      : tiles_(tiles), kernels_(scan_kernels(task.op, task.signature.compute)) {}

  void run_bundle(const TileCursor& bundle) const {
    if (tiles_.across()) {
      run_across(bundle);
      return;
    }
    Carries carries;
    for (int64_t index = 0; index < tiles_.segment_count(); ++index) {
      run_along(bundle, index, carries);
    }
  }

  void share_bundle(const Context& context, const TileCursor& bundle, int64_t threads) const;

 private:
  // One line of a segment on its way through a wave. It passes between cores as one cache line.
  struct alignas(kCacheLineBytes) Pending {
    Survey survey;
    Carry carry;  // at the segment's start
    bool done;
  };

  std::byte* row(const Tile& tile, int64_t index) const {
    return tile.data + index * tile.row_stride * tiles_.element_size();
  }

  [[gnu::noinline]] void run_across(const TileCursor& bundle) const {
    Block block;
    AcrossStates states;
    for (int64_t index = 0; index < tiles_.segment_count(); ++index) {
      const auto segment = tiles_.open(bundle, index, block);
      kernels_.across(segment.z, segment.x, segment.shape, states, index == 0);
      tiles_.close(bundle, index, segment);
    }
  }

  void run_along(const TileCursor& bundle, int64_t index, Carries& carries) const {
    Block block;
    const auto segment = tiles_.open(bundle, index, block);
    if (tiles_.plain()) kernels_.plain(segment.z, segment.x, segment.shape);
    for (int64_t line = 0; !tiles_.plain() && line < segment.shape.rows; ++line) {
      // A bundle with more lines than carries has one segment, so they can take turns.
      Carry& carry = carries[line % kMostLongLines];
      if (index == 0) carry = kernels_.start();
      kernels_.along(row(segment.z, line), row(segment.x, line), segment.shape.cols, carry,
                     index + 1 == tiles_.segment_count());
    }
    tiles_.close(bundle, index, segment);
  }

  void survey(const TileCursor& bundle, int64_t index, Pending* pending) const {
    Block block;
    const auto segment = tiles_.open(bundle, index, block);
    for (int64_t line = 0; line < segment.shape.rows; ++line) {
      pending[line].survey = kernels_.survey(row(segment.x, line), segment.shape.cols);
    }
  }

  // Moves the carries past a segment. One that must be taken in order is scanned here and now.
  void pass(const TileCursor& bundle, int64_t index, Pending* pending, Carries& carries) const {
    const int64_t lines = bundle.extent(0);
    for (int64_t line = 0; line < lines; ++line) pending[line].carry = carries[line];
    int64_t passed = 0;
    while (passed < lines && kernels_.pass(carries[passed], pending[passed].survey)) ++passed;
    pending->done = passed != lines;
    if (!pending->done) return;
    for (int64_t line = 0; line < passed; ++line) carries[line] = pending[line].carry;
    run_along(bundle, index, carries);
  }

  // `ahead` is the segment that this thread surveys next.
  void emit(const TileCursor& bundle, int64_t index, const Pending* pending, int64_t ahead) const {
    if (pending->done) return;
    Block block;
    const auto segment = tiles_.open(bundle, index, block);
    const bool reads_ahead = segment.x.data != block.bytes && ahead + 1 < tiles_.segment_count();
    const int64_t lead =
        reads_ahead ? (ahead - index) * segment.shape.cols * tiles_.element_size() : 0;
    for (int64_t line = 0; line < segment.shape.rows; ++line) {
      kernels_.emit(row(segment.z, line), row(segment.x, line), segment.shape.cols,
                    pending[line].carry, row(segment.x, line) + lead);
    }
    tiles_.close(bundle, index, segment);
  }

  const ScanTiles& tiles_;
  const ScanKernels& kernels_;
};

void Scanner::share_bundle(const Context& context, const TileCursor& bundle,
                           int64_t threads) const {
  const int64_t count = tiles_.segment_count();
  const int64_t waves = ceil_divide(count, threads * (kWaveBytes / tiles_.segment_bytes()));
  const int64_t wave = ceil_divide(count, waves);
  const int64_t lines = bundle.extent(0);
  const auto pending = std::make_unique_for_overwrite<Pending[]>(wave * lines);
  Team(context).run([&](int thread, int size) {
    const auto meet = [size] {
      // Alone, this thread may be inside a parallel region of the caller's.
      if (size == 1) return;
#pragma omp barrier
    };
    const int64_t workers = std::min<int64_t>(threads, size);
    const int64_t begin = wave * thread / workers;
    const int64_t end = std::min(wave * (thread + 1) / workers, wave);
    Carries carries;
    carries.fill(kernels_.start());
    // Each round scans one wave and surveys the next, whose input is fetched during the scan.
    for (int64_t next = 0;; next += wave) {
      for (int64_t i = begin; i < end; ++i) {
        const int64_t index = next - wave + i;
        if (next != 0 && index < count) emit(bundle, index, &pending[i * lines], next + i);
        if (next + i < count) survey(bundle, next + i, &pending[i * lines]);
      }
      if (next >= count) return;
      meet();
      for (int64_t i = 0; thread == 0 && i < wave && next + i < count; ++i) {
        pass(bundle, next + i, &pending[i * lines], carries);
      }
      meet();
    }
  });
}

}  // namespace
}  // namespace nd4j::cpu

void nd4j::backend::scan(Context& context, const ScanTask& task) {
  using namespace cpu;
  const int64_t line_work = work_of(task.along.extent, kWorkPerElement);
  const int64_t work = work_of(task.lines.length * task.along.extent, kWorkPerElement);
  const int64_t threads = work < 2 * kWorkPerThread
                              ? 1
                              : std::min<int64_t>(thread_count(context), work / kWorkPerThread);
  const ScanTiles tiles(task);
  const Scanner scanner(task, tiles);
  const int64_t bundles = tiles.bundles().tile_count();
  if (!tiles.across() && bundles < threads && tiles.segment_count() > 1 &&
      line_work * tiles.bundles().steps[0] >= 4 * kWorkPerThread) {
    TileCursor bundle(tiles.bundles(), 0);
    for (int64_t i = 0; i < bundles; ++i, bundle.advance()) {
      scanner.share_bundle(context, bundle, threads);
    }
    return;
  }
  parallel_for(context, bundles, work, [&](int64_t begin, int64_t end) {
    TileCursor bundle(tiles.bundles(), begin);
    for (int64_t i = begin; i < end; ++i, bundle.advance()) scanner.run_bundle(bundle);
  });
}
