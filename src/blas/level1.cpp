#include "blas/level1.hpp"

#include "elementwise/assign.hpp"
#include "elementwise/map.hpp"
#include "elementwise/temporary.hpp"
#include "plan/overlap.hpp"

namespace nd4j {
namespace {

template <class T>
Vector<T> vector_of(const Operand& x, T /*type*/) {
  return {reinterpret_cast<T*>(x.data), x.layout.c_contiguous() ? 1 : x.layout.stride(0)};
}

}  // namespace

void zero_result(Context& context, ResultOperand z) {
  fill(context, Element(0.0), {z.data, z.info, "z"});
}

void axpy_views(Context& context, double alpha, const Operand& x, const Operand& y) {
  check_writable(y.layout);
  if (y.layout.empty()) return;
  if (!same_elements(x, y) && may_overlap(x, y)) {
    axpy_views(context, alpha, Temporary(context, x).operand(), y);
    return;
  }
  visit_blas_dtype(x.dtype(), [&]<class T>(T type) {
    backend::Level1<T>::axpy(context, x.layout.length(), static_cast<T>(alpha), vector_of(x, type),
                             vector_of(y, type));
  });
}

void copy_views(Context& context, const Operand& x, const Operand& y) { copy(context, x, y); }

void swap_views(Context& context, const Operand& x, const Operand& y) {
  check_writable(x.layout);
  check_writable(y.layout);
  if (x.layout.empty() || same_elements(x, y)) return;
  if (may_overlap(x, y)) {
    const Temporary old_x(context, x);
    copy(context, y, x);
    copy(context, old_x.operand(), y);
    return;
  }
  visit_blas_dtype(x.dtype(), [&](auto type) {
    backend::Level1<decltype(type)>::swap(context, x.layout.length(), vector_of(x, type),
                                          vector_of(y, type));
  });
}

void scale_view(Context& context, double alpha, const Operand& x) {
  static const Op& multiply = op_named("multiply");
  const nd4j_scalar factor{ND4J_SCALAR_FLOAT, 0, {.f = alpha}};
  scalar_op(context, multiply, x, Scalar(&factor, "alpha"), Side::right, x);
}

}  // namespace nd4j
