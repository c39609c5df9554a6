#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <utility>

#include "device_wide.hpp"
#include "status.hpp"
#include "stream.hpp"

namespace nd4j::cuda {
namespace {

// Given no storage, a CUB call says how much it needs.
template <class Call>
void run(Context& context, const char* name, const Call& call) {
  const StreamScope scope(context);
  size_t bytes = 0;
  check(call(nullptr, bytes, scope.stream()), name);
  const Scratch storage(context, static_cast<int64_t>(bytes));
  check(call(storage.data(), bytes, scope.stream()), name);
}

}  // namespace

void sort_by_key(Context& context, Scratch& keys, Scratch& positions, int64_t count, int bits) {
  Scratch other_keys(context, count * sizeof(uint64_t));
  Scratch other_positions(context, count * sizeof(int64_t));
  cub::DoubleBuffer<uint64_t> key_buffers(keys.as<uint64_t>(), other_keys.as<uint64_t>());
  cub::DoubleBuffer<int64_t> position_buffers(positions.as<int64_t>(),
                                              other_positions.as<int64_t>());
  run(context, "CUB's SortPairs", [&](void* storage, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(storage, bytes, key_buffers, position_buffers, count, 0,
                                           bits, stream);
  });
  if (key_buffers.selector != 0) std::swap(keys, other_keys);
  if (position_buffers.selector != 0) std::swap(positions, other_positions);
}

void sum_earlier(Context& context, int64_t* numbers, int64_t count) {
  run(context, "CUB's ExclusiveSum", [&](void* storage, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceScan::ExclusiveSum(storage, bytes, numbers, numbers, count, stream);
  });
}

}  // namespace nd4j::cuda
