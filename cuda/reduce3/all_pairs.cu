// All pairs of rows, cut up as a matrix product is. A block takes a square tile of the output, and
// passes slabs of its rows of x and y through shared memory. A thread keeps 4 by 4 outputs.
#include <algorithm>

#include "base/integer.hpp"
#include "destination.cuh"
#include "launch.cuh"
#include "ops/reducers.hpp"
#include "reduce3/backend.hpp"
#include "reduce3/metric.cuh"

namespace nd4j::cuda::reduce3 {
namespace {

constexpr int kOwn = 4;
constexpr int kSlabDepth = 32;

// A tile's side is 2^shift. The small one is for outputs that have too few large tiles.
constexpr int kSmallShift = 5;
constexpr int kLargeShift = 6;
constexpr int64_t kLeastTiles = 64;
constexpr int64_t kLeastLargeTiles = 128;

// Elements that a thread loads before it waits for one.
constexpr int kInFlight = 8;

struct Input {
  Matrix matrix;
  int size;
  Conversion conversion;

  // Neighbouring threads take 2^lead elements of one row: a sector of memory, or else one element.
  int lead;
};

struct Tiles {
  Input inputs[2];
  Destination z;
  int64_t row_stride;
  int64_t col_stride;
  int64_t across;
  int64_t count;
  int shift;
  int op;
  bool unit_rows;

  // A slab is stored transposed. The padding spreads a row's elements over the banks.
  ND4J_HOST_DEVICE int pitch() const { return (1 << shift) + kOwn; }
};

// Rows past the end of the matrix repeat its last. `scales` may be null.
template <class T>
__device__ __forceinline__ void load_slab(T* slab, const Tiles& tiles, const Input& input,
                                          int64_t top, int64_t start, int depth,
                                          const double* scales) {
  const Matrix& x = input.matrix;
  const int run = (1 << input.lead) - 1;
  const int side = 1 << tiles.shift;
  const auto threads = static_cast<int>(blockDim.x);
  const int last_row = x.rows - top < side ? static_cast<int>(x.rows - top) - 1 : side - 1;
  const auto row_of = [&](int i) { return (i >> input.lead) & (side - 1); };
  const auto step_of = [&](int i) { return (i & run) + ((i >> tiles.shift) & ~run); };
  const int64_t origin = top * x.row_stride + start * x.col_stride;
  const int end = ((depth + run) & ~run) * side;
#pragma unroll 1
  for (int first = static_cast<int>(threadIdx.x); first < end; first += kInFlight * threads) {
    int64_t offsets[kInFlight];
#pragma unroll
    for (int n = 0; n < kInFlight; ++n) {
      const int i = first + n * threads;
      offsets[n] = origin + std::min(row_of(i), last_row) * x.row_stride +
                   std::min(step_of(i), depth - 1) * x.col_stride;
    }
    Values<BitsOf<T>, kInFlight> words;
    with_size_in<BitsOf<T>>(input.size, [&]<class Bits>(Bits) {
#pragma unroll
      for (int n = 0; n < kInFlight; ++n) words[n] = load<Bits>(x.data, offsets[n]);
    });
    input.conversion(words);
#pragma unroll
    for (int n = 0; n < kInFlight; ++n) {
      const int i = first + n * threads;
      T value = from_word<T>(words[n]);
      if (scales != nullptr) value = metrics::scaled(value, scales[row_of(i)]);
      if (i < end) slab[step_of(i) * tiles.pitch() + row_of(i)] = value;
    }
  }
}

// Calls visit(depth) on each pair of slabs. `scales` has those of x's rows and then y's, or is
// null.
template <class T, class Visit>
__device__ __forceinline__ void for_each_slab(T* slabs, const Tiles& tiles, int64_t row,
                                              int64_t col, const double* scales,
                                              const Visit& visit) {
  const int64_t end = tiles.inputs[0].matrix.cols;
#pragma unroll 1
  for (int64_t start = 0; start < end; start += kSlabDepth) {
    const int depth = end - start < kSlabDepth ? static_cast<int>(end - start) : kSlabDepth;
#pragma unroll 1
    for (int i = 0; i < 2; ++i) {
      load_slab(slabs + i * kSlabDepth * tiles.pitch(), tiles, tiles.inputs[i], i == 0 ? row : col,
                start, depth, scales != nullptr ? scales + (i << tiles.shift) : nullptr);
    }
    __syncthreads();
    visit(depth);
    __syncthreads();
  }
}

// One thread sums each row in order, so equal rows get equal scales whatever their layouts.
template <class T>
__device__ __forceinline__ void find_scales(double* scales, T* slabs, const Tiles& tiles,
                                            int64_t row, int64_t col) {
  using Sum = functors::Sum<double>;
  const auto thread = static_cast<int>(threadIdx.x);
  const int input = thread >> tiles.shift;
  const int own = input * kSlabDepth * tiles.pitch() + thread - (input << tiles.shift);
  Sum::State state = Sum::start();
  for_each_slab(slabs, tiles, row, col, nullptr, [&](int depth) {
    if (input >= 2) return;
    double squares = 0;
    for (int k = 0; k < depth; ++k) {
      const double value = slabs[own + k * tiles.pitch()];
      terms::Products::add<TermMath<double>>(&squares, value, value);
    }
    state = Sum::absorb(state, squares);
  });
  if (input < 2) scales[thread] = metrics::unit_scale(Sum::total(state));
  __syncthreads();
}

// Kahan's summation: what the total cannot hold stays behind, and starts the next slab's sum.
template <class T>
__device__ __forceinline__ void carry(T& total, T& sum) {
  const T next = total + sum;
  sum -= next - total;
  if constexpr (std::floating_point<T>) sum = std::isfinite(sum) ? sum : 0;
  total = next;
}

template <class T, int kSums>
__device__ __forceinline__ void run_tile(const Tiles& tiles, int64_t row, int64_t col) {
  const auto thread = static_cast<int>(threadIdx.x);
  const int side = 1 << tiles.shift;
  const int own_row = (thread >> (tiles.shift - 2)) * kOwn;
  const int own_col = (thread * kOwn) & (side - 1);
  auto* const room = shared_memory<double>();
  T* const slabs = reinterpret_cast<T*>(room + 2 * side);
  const double* scales = nullptr;
  if constexpr (std::floating_point<T> && kSums == 1) {
    if (tiles.unit_rows) {
      find_scales(room, slabs, tiles, row, col);
      scales = room;
    }
  }

  using Own = Packet<T, kOwn>;
  constexpr int kOutputs = kOwn * kOwn;
  T totals[kOutputs * kSums] = {};
  T sums[kOutputs * kSums] = {};
  for_each_slab(slabs, tiles, row, col, scales, [&](int depth) {
    with_metric<T, kSums, true>(tiles.op, [&]<class Metric>(Metric) {
      const T* from_x = slabs + own_row;
      const T* from_y = slabs + kSlabDepth * tiles.pitch() + own_col;
#pragma unroll 2
      for (int k = 0; k < depth; ++k) {
        const Own x = *reinterpret_cast<const Own*>(from_x + k * tiles.pitch());
        const Own y = *reinterpret_cast<const Own*>(from_y + k * tiles.pitch());
#pragma unroll
        for (int i = 0; i < kOutputs; ++i) {
          Metric::Terms::template add<TermMath<T>>(sums + i * kSums, x.values[i / kOwn],
                                                   y.values[i % kOwn]);
        }
      }
    });
#pragma unroll
    for (int i = 0; i < kOutputs * kSums; ++i) carry(totals[i], sums[i]);
  });

  // The totals change hands, so that neighbouring threads write neighbouring results.
#pragma unroll
  for (int i = 0; i < kOwn * kSums; ++i) {
    Own line;
#pragma unroll
    for (int j = 0; j < kOwn; ++j)
      line.values[j] = totals[(i / kSums * kOwn + j) * kSums + i % kSums];
    *reinterpret_cast<Own*>(slabs + (i % kSums * side + own_row + i / kSums) * side + own_col) =
        line;
  }
  __syncthreads();
  with_metric<T, kSums, true>(tiles.op, [&]<class Metric>(Metric) {
#pragma unroll 1
    for (int i = thread; i < side * side; i += static_cast<int>(blockDim.x)) {
      const int64_t down = row + (i >> tiles.shift);
      const int64_t along = col + (i & (side - 1));
      if (down >= tiles.inputs[0].matrix.rows || along >= tiles.inputs[1].matrix.rows) continue;
      T found[kSums];
#pragma unroll
      for (int s = 0; s < kSums; ++s) found[s] = slabs[s * side * side + i];
      tiles.z.write(down * tiles.row_stride + along * tiles.col_stride,
                    Metric::finish(found, tiles.inputs[0].matrix.cols));
    }
  });
  __syncthreads();
}

// Two sums in a large tile would not fit shared memory.
template <int kSums>
constexpr int kMostShift = kSums == 1 ? kLargeShift : kSmallShift;

constexpr int threads_for(int shift) { return (1 << 2 * shift) / (kOwn * kOwn); }

template <class T, int kSums>
__global__ void __launch_bounds__(threads_for(kMostShift<kSums>), sizeof(T) == 4 ? 2 : 1)
    all_pairs_kernel(const __grid_constant__ Tiles tiles) {
#pragma unroll 1
  for (int64_t tile = blockIdx.x; tile < tiles.count; tile += gridDim.x) {
    const int64_t down = tile / tiles.across;
    run_tile<T, kSums>(tiles, down << tiles.shift, (tile - down * tiles.across) << tiles.shift);
  }
}

int64_t tile_count(int64_t rows, int64_t cols, int shift) {
  return ceil_divide(rows, 1 << shift) * ceil_divide(cols, 1 << shift);
}

template <class T, int kSums>
void pair_rows(Context& context, const AllPairsTask& task) {
  const Matrix& z = task.z;
  const auto input = [&](const Matrix& x) {
    const bool by_rows = std::abs(x.col_stride) <= std::abs(x.row_stride) || x.row_stride == 0;
    return Input{x,
                 static_cast<int>(size_of(x.dtype)),
                 {x.dtype, task.types.rounded, dtype_of<T>},
                 by_rows ? 3 : 0};
  };
  bool unit_rows = false;
  Reduce3Ops::each([&]<class Row>(Row row) {
    if (row.number == task.op.number) unit_rows = metrics::ScalesRows<typename Row::Functor>;
  });
  const bool large = std::min(z.rows, z.cols) > 1 << kSmallShift &&
                     tile_count(z.rows, z.cols, kLargeShift) >= kLeastLargeTiles;
  const int shift = large ? kMostShift<kSums> : kSmallShift;
  const int side = 1 << shift;
  const Tiles tiles{{input(task.x), input(task.y)},
                    destination(z.data, z.dtype, task.types.result),
                    z.row_stride,
                    z.col_stride,
                    ceil_divide(z.cols, side),
                    tile_count(z.rows, z.cols, shift),
                    shift,
                    task.op.number,
                    unit_rows};
  const size_t bytes = sizeof(double) * 2 * side +
                       sizeof(T) * std::max(2 * kSlabDepth * tiles.pitch(), kSums * side * side);
  launch(context, {std::min(tiles.count, kMaxBlocks), threads_for(shift), bytes},
         all_pairs_kernel<T, kSums>, tiles);
}

}  // namespace
}  // namespace nd4j::cuda::reduce3

bool nd4j::backend::tiles_all_pairs(int64_t rows, int64_t cols) {
  using namespace cuda::reduce3;
  return std::min(rows, cols) >= 8 && tile_count(rows, cols, kSmallShift) >= kLeastTiles;
}

void nd4j::backend::all_pairs(Context& context, const AllPairsTask& task) {
  using namespace cuda::reduce3;
  const bool one_sum = sum_count<true>(task.op) == 1;
  const DType compute = task.types.compute;
  if (compute == DType::uint64) return pair_rows<uint64_t, 1>(context, task);
  // A float32 kernel has no room for the elements of a 64-bit integer input.
  if (compute == DType::float32 && size_of(task.x.dtype) <= 4 && size_of(task.y.dtype) <= 4) {
    return (one_sum ? pair_rows<float, 1> : pair_rows<float, 2>)(context, task);
  }
  (one_sum ? pair_rows<double, 1> : pair_rows<double, 2>)(context, task);
}
