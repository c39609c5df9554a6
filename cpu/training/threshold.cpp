// Encoding counts each share of the gradient, which tells it where its entries start. It then
// marks each tile's elements again, and visits only those.
#include <atomic>
#include <cstring>

#include "dtype/cast.hpp"
#include "kernels/training.hpp"
#include "staging.hpp"
#include "team.hpp"
#include "tiling.hpp"
#include "training/encoding.hpp"

namespace nd4j::cpu {
namespace {

using namespace threshold;

constexpr int64_t kMostShares = 256;

// Visiting one element takes as long as reading this many bytes.
constexpr int64_t kEntryWork = 64;

void visit_float(DType dtype, auto&& visit) {
  if (dtype == DType::float32) return visit(float{});
  if (dtype == DType::float64) return visit(double{});
  if (dtype == DType::float16) return visit(Float16{});
  visit(BFloat16{});
}

// Where the element at a position lies. The outermost axis needs no division.
int64_t offset_of(const LoopPlan& plan, uint32_t position) {
  int64_t offset = 0;
  for (int axis = 0; axis + 1 < plan.rank; ++axis) {
    const auto extent = static_cast<uint32_t>(plan.axes[axis].extent);
    offset += position % extent * plan.axes[axis].strides[0];
    position /= extent;
  }
  return offset + position * plan.axes[plan.rank - 1].strides[0];
}

// Calls body(at), where at(position) is that element. A vector's needs nothing of the plan.
template <class T>
void with_elements(const LoopPlan& plan, auto&& body) {
  T* x = reinterpret_cast<T*>(plan.data[0]);
  const bool flat = plan.rank == 1;
  const int64_t stride = plan.axes[0].strides[0];
  body([&plan, x, flat, stride](uint32_t position) -> T& {
    return x[flat ? position * stride : offset_of(plan, position)];
  });
}

// Tiles that each hold consecutive positions, dealt into shares.
class Marker {
 public:
  using Bits = std::array<uint64_t, kBlockBytes / sizeof(float) / 64>;

  Marker(const LoopPlan& plan, double threshold)
      : plan_(plan),
        threshold_(threshold),
        compute_(compute_dtype(plan.dtypes[0])),
        stage_(Stage::input(plan.dtypes[0], compute_, compute_)),
        mark_(compute_ == DType::float32 ? training_kernels().mark_float32
                                         : training_kernels().mark_float64) {
    for (int axis = 0; axis < plan.rank; ++axis) tiling_.add(plan.axes[axis]);
    tiling_.pad(2);
    const int64_t capacity = kBlockBytes / size_of(compute_);
    tiling_.steps[0] = std::min(tiling_.axes[0].extent, capacity);
    tiling_.steps[1] = std::min(tiling_.axes[1].extent, capacity / tiling_.steps[0]);
    tiles_ = tiling_.tile_count();
  }

  int64_t shares() const { return std::min(tiles_, kMostShares); }
  int64_t work() const { return work_of(plan_.length, size_of(compute_)); }

  // Calls visit(position, bits, count) for each tile of a share, until that returns false.
  void mark(int64_t share, FunctionRef<bool(int64_t, const Bits&, int64_t)> visit) const {
    Block block;
    Bits bits;
    const int64_t begin = share * tiles_ / shares();
    const int64_t end = (share + 1) * tiles_ / shares();
    TileCursor cursor(tiling_, begin);
    for (int64_t index = begin; index < end; ++index, cursor.advance()) {
      const TileShape shape{cursor.extent(0), cursor.extent(1)};
      const Tile tile{plan_.data[0] + cursor.offset(0) * size_of(plan_.dtypes[0]),
                      tiling_.axes[0].strides[0], tiling_.axes[1].strides[0]};
      const bool in_place = !stage_.converts() && tile.col_stride == 1 && shape.rows == 1;
      if (!in_place) stage_.load(block.bytes, tile, shape);
      const int64_t count =
          mark_(in_place ? tile.data : block.bytes, shape.length(), threshold_, bits.data());
      if (!visit(cursor.position(), bits, count)) return;
    }
  }

  // Entry i is the count of the shares before share i.
  std::array<int64_t, kMostShares + 1> count(const Context& context) const {
    std::array<int64_t, kMostShares + 1> starts;
    parallel_for(context, shares(), work(), [&](int64_t begin, int64_t end) {
      for (int64_t share = begin; share < end; ++share) {
        int64_t total = 0;
        mark(share, [&](int64_t /*position*/, const Bits& /*bits*/, int64_t count) {
          total += count;
          return true;
        });
        starts[share + 1] = total;
      }
    });
    starts[0] = 0;
    for (int64_t share = 0; share < shares(); ++share) starts[share + 1] += starts[share];
    return starts;
  }

 private:
  const LoopPlan& plan_;
  double threshold_;
  DType compute_;
  Stage stage_;
  TrainingKernels::Mark mark_;
  Tiling tiling_;
  int64_t tiles_;
};

// Replaces positions with their entries, and returns the sum of those.
template <class T>
uint32_t send(const LoopPlan& plan, double threshold, std::span<int32_t> entries) {
  uint32_t sum = 0;
  with_elements<T>(plan, [&](auto at) {
    const auto amount = static_cast<Compute<T>>(threshold);
    uint32_t total = 0;
    for (int32_t& word : entries) {
      T& element = at(word);
      const auto value = cast<Compute<T>>(element);
      const int32_t entry = entry_for(word, value);
      element = cast<T>(value - amount_of(entry, amount));
      word = entry;
      total += static_cast<uint32_t>(entry);
    }
    sum = total;
  });
  return sum;
}

// Writes the positions of the first marked elements, as many as there is room for.
void list_marked(int64_t first, const Marker::Bits& bits, std::span<int32_t> positions) {
  int32_t* next = positions.data();
  const int32_t* end = next + positions.size();
  for (const uint64_t* word = bits.data(); next != end; ++word, first += 64) {
    for (uint64_t left = *word; left != 0 && next != end; left &= left - 1) {
      *next++ = static_cast<int32_t>(first + std::countr_zero(left));
    }
  }
}

struct Sent {
  int64_t count = 0;
  uint32_t sum = 0;
};

Sent send_all(const Context& context, const LoopPlan& plan, double threshold,
              std::span<int32_t> entries) {
  const Marker marker(plan, threshold);
  const auto starts = marker.count(context);
  const int64_t count = std::min(starts[marker.shares()], std::ssize(entries));
  const int64_t shares =
      std::ranges::lower_bound(starts.data(), &starts[marker.shares()], count) - starts.data();
  decltype(&send<float>) send_tile = nullptr;
  visit_float(plan.dtypes[0], [&]<class T>(T) { send_tile = send<T>; });
  std::atomic<uint32_t> sum{0};
  const int64_t work = marker.work() / marker.shares() * shares + count * kEntryWork;
  parallel_for(context, shares, work, [&](int64_t begin, int64_t end) {
    uint32_t own_sum = 0;
    for (int64_t share = begin; share < end; ++share) {
      int64_t next = starts[share];
      const int64_t last = std::min(starts[share + 1], count);
      if (next == last) continue;
      marker.mark(share, [&](int64_t position, const Marker::Bits& bits, int64_t marked) {
        const std::span<int32_t> part = entries.subspan(next, std::min(marked, last - next));
        list_marked(position, bits, part);
        own_sum += send_tile(plan, threshold, part);
        next += std::ssize(part);
        return next < last;
      });
    }
    sum += own_sum;
  });
  return {count, sum};
}

}  // namespace
}  // namespace nd4j::cpu

namespace nd4j::backend {

using namespace cpu;

int64_t count_reaching(Context& context, const LoopPlan& plan, double threshold) {
  const Marker marker(plan, threshold);
  return marker.count(context)[marker.shares()];
}

void threshold_encode(Context& context, const LoopPlan& plan, double threshold,
                      std::span<int32_t> encoded) {
  const std::span<int32_t> entries = encoded.subspan(kHeaderWords);
  const Sent sent = plan.length == 0 ? Sent{} : send_all(context, plan, threshold, entries);
  std::ranges::fill(entries.subspan(sent.count), 0);
  const Header header = make_header(plan.length, sent.count, threshold, sent.sum);
  std::memcpy(encoded.data(), header.data(), sizeof header);
}

EntryCheck check_entries(Context& context, std::span<const int32_t> entries, int64_t length) {
  const auto limit = static_cast<uint32_t>(length);
  const auto spoilt = training_kernels().spoilt;
  std::atomic<bool> any{!is_in_range(entries[0], limit)};
  std::atomic<uint32_t> sum{static_cast<uint32_t>(entries[0])};
  const int64_t pairs = std::ssize(entries) - 1;
  parallel_for(context, pairs, work_of(pairs, 8), [&](int64_t begin, int64_t end) {
    uint32_t part = 0;
    if (spoilt(entries.subspan(begin, end - begin + 1), limit, part)) any = true;
    sum += part;
  });
  for (int64_t i = 0; any && i <= pairs; ++i) {
    if (!is_in_range(entries[i], limit) || (i != 0 && !follows(entries[i], entries[i - 1]))) {
      return {i, sum};
    }
  }
  return {std::nullopt, sum};
}

void threshold_decode(Context& context, const LoopPlan& plan, double threshold,
                      std::span<const int32_t> entries) {
  const int64_t count = std::ssize(entries);
  parallel_for(context, count, count * kEntryWork, [&](int64_t begin, int64_t end) {
    visit_float(plan.dtypes[0], [&]<class T>(T) {
      with_elements<T>(plan, [&](auto at) {
        const auto amount = static_cast<Compute<T>>(threshold);
        for (const int32_t entry : entries.subspan(begin, end - begin)) {
          T& element = at(position_of(entry));
          element = cast<T>(cast<Compute<T>>(element) + amount_of(entry, amount));
        }
      });
    });
  });
}

}  // namespace nd4j::backend
