// BLAS level 1. Inline, because on a short vector a call costs more than its arithmetic.
#pragma once

#include "blas/operands.hpp"

namespace nd4j {

[[gnu::always_inline]] inline void check_alike(VectorOperand x, VectorOperand y) {
  if (x.dtype() != y.dtype()) refuse(ND4J_ERROR_TYPE, "y must be ", x.dtype(), ", not ", y.dtype());
  if (x.length() != y.length()) {
    refuse(ND4J_ERROR_VALUE, "x and y differ in length: ", x.length(), " and ", y.length());
  }
}

// Whether two vectors that are alike, with elements of this size, are plain and lie apart.
[[gnu::always_inline]] inline bool are_plain(VectorOperand x, VectorOperand y, int64_t size) {
  if (!x.plain() || !y.plain()) return false;
  const int64_t bytes = x.length() * size;
  const int64_t gap = y.data<std::byte>() - x.data<std::byte>();
  return gap >= bytes || -gap >= bytes;
}

// What the routines below do with vectors that are not plain. scale_view takes any float array.
void zero_result(Context& context, ResultOperand z);
void axpy_views(Context& context, double alpha, const Operand& x, const Operand& y);
void copy_views(Context& context, const Operand& x, const Operand& y);
void swap_views(Context& context, const Operand& x, const Operand& y);
void scale_view(Context& context, double alpha, const Operand& x);

[[gnu::always_inline]] inline void asum(Context& context, VectorOperand x, ResultOperand z) {
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    T* result = z.checked<T>();
    if (x.length() == 0) return zero_result(context, z);
    backend::Level1<T>::asum(context, x.length(), x.as<T>(), result);
  });
}

[[gnu::always_inline]] inline void nrm2(Context& context, VectorOperand x, ResultOperand z) {
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    T* result = z.checked<T>();
    if (x.length() == 0) return zero_result(context, z);
    backend::Level1<T>::nrm2(context, x.length(), x.as<T>(), result);
  });
}

[[gnu::always_inline]] inline void iamax(Context& context, VectorOperand x, ResultOperand z) {
  auto* result = z.checked<int64_t>();
  if (x.length() == 0) refuse(ND4J_ERROR_VALUE, "an empty vector has no greatest element");
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    backend::Level1<T>::iamax(context, x.length(), x.as<T>(), result);
  });
}

[[gnu::always_inline]] inline void dot(Context& context, VectorOperand x, VectorOperand y,
                                       ResultOperand z) {
  check_alike(x, y);
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    T* result = z.checked<T>();
    if (x.length() == 0) return zero_result(context, z);
    backend::Level1<T>::dot(context, x.length(), x.as<T>(), y.as<T>(), result);
  });
}

[[gnu::always_inline]] inline void axpy(Context& context, double alpha, VectorOperand x,
                                        VectorOperand y) {
  check_alike(x, y);
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    if (!are_plain(x, y, sizeof(T))) return axpy_views(context, alpha, x.operand(), y.operand());
    backend::Level1<T>::axpy(context, x.length(), static_cast<T>(alpha), x.as<T>(), y.as<T>());
  });
}

[[gnu::always_inline]] inline void scal(Context& context, double alpha, VectorOperand x) {
  // Versions of BLAS differ on whether 0 times NaN is 0.
  if (!x.plain() || static_cast<float>(alpha) == 0) return scale_view(context, alpha, x.operand());
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    backend::Level1<T>::scal(context, x.length(), static_cast<T>(alpha), x.data<T>());
  });
}

[[gnu::always_inline]] inline void copy_vector(Context& context, VectorOperand x, VectorOperand y) {
  check_alike(x, y);
  visit_blas_dtype(
      x.dtype(), [&]<class T>(T) __attribute__((always_inline)) {
        if (!are_plain(x, y, sizeof(T))) return copy_views(context, x.operand(), y.operand());
        backend::Level1<T>::copy(context, x.length(), x.data<T>(), y.data<T>());
      });
}

[[gnu::always_inline]] inline void swap_vectors(Context& context, VectorOperand x,
                                                VectorOperand y) {
  check_alike(x, y);
  visit_blas_dtype(x.dtype(), [&]<class T>(T) {
    if (!are_plain(x, y, sizeof(T))) return swap_views(context, x.operand(), y.operand());
    backend::Level1<T>::swap(context, x.length(), x.as<T>(), y.as<T>());
  });
}

}  // namespace nd4j
