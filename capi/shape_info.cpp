#include <nd4j/shape_info.h>

#include <tuple>

#include "guarded.hpp"
#include "shape/broadcast.hpp"
#include "shape/reshape.hpp"
#include "shape/shape_info.hpp"

using namespace nd4j;

nd4j_status nd4j_shape_info_contiguous(int32_t dtype, int32_t rank, const int64_t* shape,
                                       int32_t order, int64_t* info) {
  return guarded("shape_info_contiguous", [&] {
    const Extents extents = checked_extents(shape, rank, "shape");
    ShapeInfo::contiguous(checked_dtype(dtype), extents, checked_order(order, rank))
        .write(info, "info");
  });
}

nd4j_status nd4j_shape_info_strided(int32_t dtype, int32_t rank, const int64_t* shape,
                                    const int64_t* strides, int64_t* info) {
  return guarded("shape_info_strided", [&] {
    ShapeInfo::strided(checked_dtype(dtype), checked_extents(shape, rank, "shape"),
                       checked_extents(strides, rank, "strides"))
        .write(info, "info");
  });
}

nd4j_status nd4j_shape_info_like(const int64_t* x_info, int32_t dtype, int32_t order,
                                 int64_t* info) {
  return guarded("shape_info_like", [&] {
    const Layout x(x_info, "x");
    const DType type = dtype == 0 ? x.dtype() : checked_dtype(dtype);
    const ShapeInfo result =
        order == ND4J_ORDER_KEEP
            ? ShapeInfo::like(x, type)
            : ShapeInfo::contiguous(type, x.shape(), checked_order(order, x.rank()));
    result.write(info, "info");
  });
}

nd4j_status nd4j_shape_info_reshape(const int64_t* x_info, int32_t rank, const int64_t* shape,
                                    int32_t order, int64_t* info, int32_t* is_view) {
  return guarded("reshape", [&] {
    int32_t& view = required(is_view, "is_view");
    const Reshaped result = reshape({x_info, "x"}, checked_extents(shape, rank, "shape"), order);
    result.info.write(info, "info");
    view = result.is_view ? 1 : 0;
  });
}

nd4j_status nd4j_shape_info_broadcast(const int64_t* x_info, int32_t rank, const int64_t* shape,
                                      int64_t* info) {
  return guarded("broadcast", [&] {
    broadcast_to({x_info, "x"}, checked_extents(shape, rank, "shape")).write(info, "info");
  });
}

nd4j_status nd4j_shape_info_validate(const int64_t* info) {
  return guarded("shape_info_validate", [&] { const Layout checked(info, "the array"); });
}

nd4j_status nd4j_shape_info_dtype(const int64_t* info, int32_t* dtype) {
  return guarded("shape_info_dtype", [&] {
    required(dtype, "dtype") = static_cast<int32_t>(Layout(info, "the array").dtype());
  });
}

nd4j_status nd4j_shape_info_length(const int64_t* info, int64_t* length) {
  return guarded("shape_info_length",
                 [&] { required(length, "length") = Layout(info, "the array").length(); });
}

nd4j_status nd4j_shape_info_span(const int64_t* info, int64_t* begin, int64_t* end) {
  return guarded("shape_info_span", [&] {
    const ByteSpan span = Layout(info, "the array").span();
    std::tie(required(begin, "begin"), required(end, "end")) = std::pair(span.begin, span.end);
  });
}
