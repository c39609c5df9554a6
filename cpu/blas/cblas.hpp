// OpenBLAS's routines by element type, whatever prefix its symbols have.
#pragma once

#include <cblas.h>

#include <cstdint>
#include <limits>

#define ND4J_JOIN_EXPANDED(prefix, name) prefix##name
#define ND4J_JOIN(prefix, name) ND4J_JOIN_EXPANDED(prefix, name)
#define ND4J_OPENBLAS(name) ND4J_JOIN(ND4J_OPENBLAS_PREFIX, name)

namespace nd4j::cpu {

// The most that a length, an increment or a leading dimension may be. A vector's length times its
// increment must stay within it too, because OpenBLAS multiplies those in 32 bits.
constexpr int64_t kBlasIntMax = std::numeric_limits<int32_t>::max();

template <class T>
struct Cblas;

template <>
struct Cblas<float> {
  static constexpr auto asum = ND4J_OPENBLAS(cblas_sasum);
  static constexpr auto axpy = ND4J_OPENBLAS(cblas_saxpy);
  static constexpr auto copy = ND4J_OPENBLAS(cblas_scopy);
  static constexpr auto dot = ND4J_OPENBLAS(cblas_sdot);
  static constexpr auto iamax = ND4J_OPENBLAS(cblas_isamax);
  static constexpr auto nrm2 = ND4J_OPENBLAS(cblas_snrm2);
  static constexpr auto scal = ND4J_OPENBLAS(cblas_sscal);
  static constexpr auto swap = ND4J_OPENBLAS(cblas_sswap);
  static constexpr auto gemv = ND4J_OPENBLAS(cblas_sgemv);
  static constexpr auto ger = ND4J_OPENBLAS(cblas_sger);
  static constexpr auto gemm = ND4J_OPENBLAS(cblas_sgemm);
};

template <>
struct Cblas<double> {
  static constexpr auto asum = ND4J_OPENBLAS(cblas_dasum);
  static constexpr auto axpy = ND4J_OPENBLAS(cblas_daxpy);
  static constexpr auto copy = ND4J_OPENBLAS(cblas_dcopy);
  static constexpr auto dot = ND4J_OPENBLAS(cblas_ddot);
  static constexpr auto iamax = ND4J_OPENBLAS(cblas_idamax);
  static constexpr auto nrm2 = ND4J_OPENBLAS(cblas_dnrm2);
  static constexpr auto scal = ND4J_OPENBLAS(cblas_dscal);
  static constexpr auto swap = ND4J_OPENBLAS(cblas_dswap);
  static constexpr auto gemv = ND4J_OPENBLAS(cblas_dgemv);
  static constexpr auto ger = ND4J_OPENBLAS(cblas_dger);
  static constexpr auto gemm = ND4J_OPENBLAS(cblas_dgemm);
};

}  // namespace nd4j::cpu
