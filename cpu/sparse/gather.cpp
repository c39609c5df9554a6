// Copying the rows of b that a product's entries meet.
#include <cstring>

#include "sparse/backend.hpp"
#include "team.hpp"

namespace nd4j::backend {
namespace {

// An element read at random may bring in a cache line of its own.
constexpr int64_t kElementWork = 64;

template <int64_t kBytes>
void copy_row(const StridedRows& b, int64_t row, std::byte* to) {
  const std::byte* from = b.data + row * b.row_stride * kBytes;
  const int64_t step = b.col_stride * kBytes;
  const int64_t width = b.width;
  for (int64_t col = 0; col < width; ++col)
    std::memcpy(to + col * kBytes, from + col * step, kBytes);
}

template <class Index>
void typed_gather_rows(Context& context, const StridedRows& b, const Columns& cols, std::byte* rows,
                       std::byte* new_cols) {
  const int64_t bytes = size_of(b.dtype);
  const auto copy = bytes == 1   ? copy_row<1>
                    : bytes == 2 ? copy_row<2>
                    : bytes == 4 ? copy_row<4>
                                 : copy_row<8>;
  const int64_t work = cpu::work_of(cols.count * b.width, kElementWork);
  cpu::parallel_for(context, cols.count, work, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      copy(b, reinterpret_cast<const Index*>(cols.data)[i], rows + i * b.width * bytes);
      reinterpret_cast<Index*>(new_cols)[i] = static_cast<Index>(i);
    }
  });
}

}  // namespace

void gather_rows(Context& context, const StridedRows& b, const Columns& cols, std::byte* rows,
                 std::byte* new_cols) {
  const auto gather =
      cols.dtype == DType::int32 ? typed_gather_rows<int32_t> : typed_gather_rows<int64_t>;
  gather(context, b, cols, rows, new_cols);
}

}  // namespace nd4j::backend
