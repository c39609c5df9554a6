#include <algorithm>
#include <bit>

#include "base/integer.hpp"
#include "nest.cuh"
#include "softmax/held.cuh"
#include "softmax/tally.hpp"
#include "warp.cuh"

namespace nd4j::cuda {
namespace {

struct Arguments {
  SoftmaxForm form;
  bool packed;
  DType x_dtype;
  DType z_dtype;
  DType rounded;
  std::byte* z;
  const std::byte* x;
  const std::byte* rests;
  TallyArrays found;
  TallyArrays known;
  int64_t z_stride;
  int64_t x_stride;
  int64_t length;
  int64_t line_count;
  int64_t bundles;  // of as many lines as a block has teams
  int64_t first_block;
  int teams;
  int member_bits;
  int gap_bits;  // the members of a team are this many doublings apart in the block
  Nest<int64_t, 2> lines;
};

// Every member gets the same bits, because `merge` commutes. The whole block calls it. `room` is
// shared memory for one S per thread, which nothing else uses.
template <class S, class Merge>
__device__ __forceinline__ S fold_team(S value, const Merge& merge, const Arguments& a, S* room) {
  const int gap = 1 << a.gap_bits;
  const int span = gap << a.member_bits;
  for (int distance = gap; distance < span && distance < kWarp; distance *= 2) {
    value = merge(value, shuffle_words(value, [&](unsigned word) {
                    return __shfl_xor_sync(kWholeWarp, word, distance);
                  }));
  }
  const int stride = max(gap, kWarp);
  if (span <= stride) return value;
  const auto thread = static_cast<int>(threadIdx.x);
  room[thread] = value;
  __syncthreads();
  const S* parts = room + (thread & -span) + (thread & (gap - 1));
  value = merge(parts[0], parts[stride]);
  for (int i = 2 * stride; i < span; i += 2 * stride) {
    value = merge(value, merge(parts[i], parts[i + stride]));
  }
  return value;
}

// As a tree, whose error grows only with its depth.
template <int kFirst, int kCount, class Leaf, class Merge>
__device__ __forceinline__ auto fold_held(const Leaf& leaf, const Merge& merge) {
  if constexpr (kCount == 1) {
    return leaf(kFirst);
  } else {
    return merge(fold_held<kFirst, kCount / 2>(leaf, merge),
                 fold_held<kFirst + kCount / 2, kCount / 2>(leaf, merge));
  }
}

template <class T, int kHeld>
__device__ __forceinline__ Holding<T, kHeld> holding_of(const Arguments& a, int member,
                                                        int64_t segment, bool has_line) {
  const int members = 1 << a.member_bits;
  const int together = a.packed ? kSoftmaxPacket : 1;
  const int64_t start = segment * members * kHeld;
  const auto steps = static_cast<int>(min(a.length - start, int64_t{members} * kHeld));
  const int pieces = a.packed ? steps / kSoftmaxPacket : steps;
  const int own = (pieces - member + members - 1) >> a.member_bits;
  return {start + int64_t{member} * together, members, has_line ? own * together : 0, a.packed};
}

// Two blocks share a multiprocessor where registers allow, so that one loads while the other sums.
template <class T, int kHeld>
__global__ void __launch_bounds__(kLargestSoftmaxBlock, sizeof(T) * kHeld <= 64 ? 2 : 1)
    softmax_kernel(const __grid_constant__ Arguments a) {
  using Weight = tally::Weight<T>;
  const auto thread = static_cast<int>(threadIdx.x);
  const int member = (thread >> a.gap_bits) & ((1 << a.member_bits) - 1);
  const int team = a.gap_bits != 0 ? thread & (a.teams - 1) : thread >> a.member_bits;
  const int64_t block = a.first_block + blockIdx.x;
  const int64_t segment = block < a.bundles ? 0 : block / a.bundles;
  const int64_t own_line = (block - segment * a.bundles) * a.teams + team;
  const bool has_line = own_line < a.line_count;
  const int64_t line = has_line ? own_line : 0;
  const std::array<int64_t, 2> offsets = a.lines.offsets(line);
  const int64_t z_offset = offsets[0];
  const int64_t x_offset = offsets[1];

  const auto holding = holding_of<T, kHeld>(a, member, segment, has_line);
  auto values = holding.read(a.x, a.x_dtype, x_offset, a.x_stride);

  const bool known = a.known.peaks != nullptr;
  const auto larger = [](T p, T q) { return std::fmax(p, q); };
  const T peak = known ? load<T>(a.known.peaks, line)
                       : fold_team(fold_held<0, kHeld>([&](int i) { return values[i]; }, larger),
                                   larger, a, shared_memory<T>());
  const bool shares = a.form == SoftmaxForm::shares;

  // Each element gives way to what its result is made from, which saves registers.
  const auto weigh = [&](int i) {
    const T x = values[i];
    const T ratio = std::exp(x - peak);
    values[i] = shares ? ratio : x - peak;
    const Weight weight = tally::weigh(x, peak, ratio);
    if (a.rests == nullptr || i >= holding.count) return weight;
    return tally::with_rest(weight, load<T>(a.rests, x_offset + holding.step(i) * a.x_stride));
  };
  const auto add = [](const Weight& p, const Weight& q) { return p + q; };
  T rest;
  if (known) {
    rest = load<T>(a.known.rests, line);
#pragma unroll
    for (T& value : values) value -= peak;
    if (shares) {
#pragma unroll
      for (T& value : values) value = std::exp(value);
    }
  } else {
    auto* room = reinterpret_cast<Weight*>(shared_memory<T>() + blockDim.x);
    rest = fold_team(fold_held<0, kHeld>(weigh, add), add, a, room).rest();
  }

  const bool leads = has_line && member == 0;
  if (a.found.peaks != nullptr) {
    if (!leads) return;
    const int64_t at = line * a.found.line_stride + segment * a.found.segment_stride;
    reinterpret_cast<T*>(a.found.peaks)[at] = peak;
    reinterpret_cast<T*>(a.found.rests)[at] = rest;
    return;
  }
  const T factor = tally::factor(a.form, peak, rest);
  if (a.form == SoftmaxForm::log_total) {
    if (leads)
      Holding<T, 1>{0, 1, 1, false}.write(a.z, a.z_dtype, a.rounded, z_offset, 0, {factor});
    return;
  }
#pragma unroll
  for (T& value : values) value = shares ? value * factor : value - factor;
  holding.write(a.z, a.z_dtype, a.rounded, z_offset, a.z_stride, values);
}

template <class T>
void launch_in(Context& context, const SoftmaxTeams& teams, Arguments& a) {
  const int threads = teams.members * teams.teams;
  const size_t shared = threads * (sizeof(T) + sizeof(tally::Weight<T>));
  const auto kernel =
      teams.held == kFewHeld ? softmax_kernel<T, kFewHeld> : softmax_kernel<T, kManyHeld>;
  const int64_t blocks = a.bundles * teams.segments;
  for (; a.first_block < blocks; a.first_block += kMaxBlocks) {
    launch(context, {std::min(blocks - a.first_block, kMaxBlocks), threads, shared}, kernel, a);
  }
}

}  // namespace

void launch_softmax(Context& context, const SoftmaxPass& pass) {
  const SoftmaxTask& task = pass.task;
  const SoftmaxTeams& teams = pass.teams;
  const auto doublings = [](int count) { return std::countr_zero(static_cast<unsigned>(count)); };
  Arguments a{.form = task.form,
              .packed = pass.packed,
              .x_dtype = task.lines.dtypes[1],
              .z_dtype = task.lines.dtypes[0],
              .rounded = task.signature.result,
              .z = task.lines.data[0],
              .x = task.lines.data[1],
              .rests = pass.rests,
              .found = pass.found,
              .known = pass.known,
              .z_stride = task.along.strides[0],
              .x_stride = task.along.strides[1],
              .length = task.along.extent,
              .line_count = task.lines.length,
              .bundles = ceil_divide(task.lines.length, teams.teams),
              .first_block = 0,
              .teams = teams.teams,
              .member_bits = doublings(teams.members),
              .gap_bits = teams.across ? doublings(teams.teams) : 0,
              .lines = Nest<int64_t, 2>(axes_of(task.lines))};
  if (task.signature.compute == DType::float32) {
    launch_in<float>(context, teams, a);
  } else {
    launch_in<double>(context, teams, a);
  }
}

}  // namespace nd4j::cuda
