// concat, stack and toFlattened, as a backend gets them: three flat lists that hold no pointer into
// each other, so that a device can take them in one upload.
#pragma once

#include <span>

#include "dtype/dtype.hpp"
#include "runtime/context.hpp"

namespace nd4j {

struct JoinAxis {
  int64_t extent;
  int64_t x_stride;  // in elements, like z_stride
  int64_t z_stride;
};

// The loop nest that inputs of one layout share. It has at least one axis, the innermost first, and
// runs in the order that JoinTask describes.
struct JoinForm {
  int64_t width;  // the columns that such an input fills
  int64_t first_axis;
  int32_t rank;
  DType dtype;
};

// An input that is not empty.
struct JoinPiece {
  const std::byte* data;
  int64_t place;  // where it starts along the joined axis
  int64_t form;
};

// With its axes in memory order, the output is a matrix: the joined axis and those inside it make
// the columns, and the others the rows. Each piece fills the columns after those of the one before,
// in every row. No piece overlaps the output.
struct JoinTask {
  std::byte* z;
  DType z_dtype;
  DType result;  // each element is cast to this, and then to the output's dtype
  int64_t rows;
  int64_t columns;
  int64_t place_columns;  // the columns in one place
  int64_t place_stride;   // the output's elements from one place to the next
  std::span<const JoinPiece> pieces;
  std::span<const JoinForm> forms;
  std::span<const JoinAxis> axes;

  std::span<const JoinAxis> nest(const JoinForm& form) const {
    return axes.subspan(form.first_axis, form.rank);
  }
};

namespace backend {

void join(Context& context, const JoinTask& task);

}  // namespace backend
}  // namespace nd4j
