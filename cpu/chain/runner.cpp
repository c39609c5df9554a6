#include "chain/runner.hpp"

#include <hwy/cache_control.h>

#include <utility>

#include "base/integer.hpp"
#include "team.hpp"

namespace nd4j::cpu {

// It is followed by the buffers, the tiles and the sources.
struct alignas(kCacheLineBytes) ChainRunner::Seat {
  std::atomic_flag taken;
};

namespace {

int64_t buffers_bytes(const ChainProgram& program) {
  return program.buffer_count * program.buffer_bytes;
}

}  // namespace

ChainCrew::ChainCrew(Context& context, const ChainProgram& program, int64_t work)
    : program_(program),
      seat_bytes_(round_up(sizeof(ChainRunner::Seat) + buffers_bytes(program) +
                               program.slots.size() * (sizeof(Tile) + sizeof(std::byte*)),
                           kCacheLineBytes)),
      seats_(std::clamp<int64_t>(work / kWorkPerThread, 1, thread_count(context))),
      memory_(context, seats_ * seat_bytes_) {
  for (int64_t i = 0; i < seats_; ++i) new (memory_.data() + i * seat_bytes_) ChainRunner::Seat;
}

ChainRunner::ChainRunner(const ChainCrew& crew) : program_(crew.program_) {
  // The seat that this thread had last is still in its cache. There is always one free, unless the
  // process's thread count has just gone up, and then one soon is.
  thread_local constinit int64_t last_seat = 0;
  const auto seat_at = [&](int64_t i) {
    return reinterpret_cast<Seat*>(crew.memory_.data() + i % crew.seats_ * crew.seat_bytes_);
  };
  while (seat_at(last_seat)->taken.test_and_set(std::memory_order_acquire)) ++last_seat;
  seat_ = seat_at(last_seat);

  auto* buffers = reinterpret_cast<std::byte*>(seat_ + 1);
  tiles_ = reinterpret_cast<Tile*>(buffers + buffers_bytes(program_));
  sources_ = reinterpret_cast<const std::byte**>(tiles_ + program_.slots.size());
  for (size_t i = 0; i < program_.slots.size(); ++i) {
    const Slot& slot = program_.slots[i];
    tiles_[i] = {nullptr, slot.col_stride, slot.row_stride};
    if (slot.kind == Slot::Kind::buffer) {
      tiles_[i] = {buffers + slot.index * program_.buffer_bytes, 1, 0};
    } else if (slot.kind == Slot::Kind::uniform) {
      tiles_[i].data =
          reinterpret_cast<std::byte*>(const_cast<uint64_t*>(&program_.uniforms[slot.index]));
    }
  }
  row_numbers_ = 1;
  for (int axis = 0; axis < program_.tile.row_axis; ++axis) {
    row_numbers_ *= program_.chain.extents[axis];
  }
}

ChainRunner::~ChainRunner() {
  if (program_.streams) hwy::FlushStream();
  seat_->taken.clear(std::memory_order_release);
}

void ChainRunner::locate(int64_t first, TileShape shape) {
  const Chain& chain = program_.chain;
  ChainAxes place{};
  for (int axis = 0; axis + 1 < chain.rank; ++axis) {
    place[axis] = first % chain.extents[axis];
    first /= chain.extents[axis];
  }
  place[chain.rank - 1] = first;
  for (size_t i = 0; i < chain.operands.size(); ++i) {
    int64_t offset = 0;
    for (int axis = 0; axis < chain.rank; ++axis) {
      offset += place[axis] * chain.operands[i].strides[axis];
    }
    tiles_[i].data = chain.operands[i].data + offset * program_.slots[i].size;
  }
  if (shape == last_shape_) return;
  last_shape_ = shape;
  for (size_t i = 0; i < program_.slots.size(); ++i) {
    sources_[i] = nullptr;
    if (program_.slots[i].kind == Slot::Kind::buffer) tiles_[i].row_stride = shape.cols;
  }
}

void ChainRunner::run_kernel(const ChainCall& call, int64_t first, TileShape shape) const {
  bool joined = !call.draws || row_numbers_ == shape.cols;
  std::array<std::byte*, kMaxOperands> data{};
  for (int i = 0; i < call.slot_count; ++i) {
    const Tile& tile = tiles_[call.slots[i]];
    data[i] = tile.data;
    joined = joined && tile.row_stride == tile.col_stride * shape.cols;
  }
  if (joined || shape.rows == 1) {
    call.kernel({data[0], {data[1], data[2], data[3]}, shape.length(), first, call.parameters});
    return;
  }
  for (int64_t row = 0; row < shape.rows; ++row) {
    call.kernel({data[0],
                 {data[1], data[2], data[3]},
                 shape.cols,
                 first + row * row_numbers_,
                 call.parameters});
    for (int i = 0; i < call.slot_count; ++i) {
      data[i] += tiles_[call.slots[i]].row_stride * program_.slots[call.slots[i]].size;
    }
  }
}

void ChainRunner::run(int64_t first, TileShape shape) {
  locate(first, shape);
  for (const ChainCall& call : program_.calls) {
    if (call.kernel != nullptr) {
      run_kernel(call, first, shape);
      continue;
    }
    const Tile& from = tiles_[call.slots[1]];
    if (call.keeps && std::exchange(sources_[call.slots[0]], from.data) == from.data) continue;
    call.move(tiles_[call.slots[0]], from, shape);
  }
}

}  // namespace nd4j::cpu
