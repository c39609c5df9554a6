/* BLAS, and matmul. */
#ifndef ND4J_BLAS_H
#define ND4J_BLAS_H

#include <nd4j/context.h>
#include <nd4j/dtype.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* The BLAS routines take operands of one dtype, float32 or float64, and refuse any other with
 * ND4J_ERROR_TYPE. A vector has rank 1 and a matrix rank 2, with any strides and 64-bit extents;
 * a transpose is a view. Nothing broadcasts. An output may overlap an input, and the result is as
 * if the inputs had been read first. `alpha` and `beta` are rounded to the operands' dtype. */

/* z = the sum of the magnitudes of x. z has rank 0, here and in the next three. */
ND4J_API nd4j_status nd4j_exec_asum(nd4j_context* context, const void* x, const int64_t* x_info,
                                    void* z, const int64_t* z_info);

/* z = the Euclidean norm of x, even where the squares would overflow or underflow. */
ND4J_API nd4j_status nd4j_exec_nrm2(nd4j_context* context, const void* x, const int64_t* x_info,
                                    void* z, const int64_t* z_info);

/* z = the position, from 0, of the first NaN of x, or else of its first greatest magnitude. z is
 * int64. Refuses an empty x. */
ND4J_API nd4j_status nd4j_exec_iamax(nd4j_context* context, const void* x, const int64_t* x_info,
                                     void* z, const int64_t* z_info);

/* z = the sum of x[i]*y[i] */
ND4J_API nd4j_status nd4j_exec_dot(nd4j_context* context, const void* x, const int64_t* x_info,
                                   const void* y, const int64_t* y_info, void* z,
                                   const int64_t* z_info);

/* y += alpha*x. With alpha 0, x is not read. */
ND4J_API nd4j_status nd4j_exec_axpy(nd4j_context* context, const nd4j_scalar* alpha, const void* x,
                                    const int64_t* x_info, void* y, const int64_t* y_info);

/* x *= alpha. With alpha 0, a NaN or an infinity gives NaN. */
ND4J_API nd4j_status nd4j_exec_scal(nd4j_context* context, const nd4j_scalar* alpha, void* x,
                                    const int64_t* x_info);

/* y = x. BLAS's copy; nd4j_exec_copy takes any ranks and dtypes. */
ND4J_API nd4j_status nd4j_exec_vector_copy(nd4j_context* context, const void* x,
                                           const int64_t* x_info, void* y, const int64_t* y_info);

/* Exchanges x and y. Where they overlap, y is written last. */
ND4J_API nd4j_status nd4j_exec_swap(nd4j_context* context, void* x, const int64_t* x_info, void* y,
                                    const int64_t* y_info);

/* In the next three, alpha 0 leaves the inputs unread and beta 0 the output, so a NaN there does
 * not reach the result. Each nd4j_infer_* writes the shapeInfo of a new output in C order. */

/* y = alpha*a*x + beta*y */
ND4J_API nd4j_status nd4j_exec_gemv(nd4j_context* context, const nd4j_scalar* alpha, const void* a,
                                    const int64_t* a_info, const void* x, const int64_t* x_info,
                                    const nd4j_scalar* beta, void* y, const int64_t* y_info);
ND4J_API nd4j_status nd4j_infer_gemv(nd4j_context* context, const int64_t* a_info,
                                     const int64_t* x_info, int64_t* y_info);

/* a[i][j] += alpha*x[i]*y[j] */
ND4J_API nd4j_status nd4j_exec_ger(nd4j_context* context, const nd4j_scalar* alpha, const void* x,
                                   const int64_t* x_info, const void* y, const int64_t* y_info,
                                   void* a, const int64_t* a_info);
ND4J_API nd4j_status nd4j_infer_ger(nd4j_context* context, const int64_t* x_info,
                                    const int64_t* y_info, int64_t* a_info);

/* c = alpha*a*b + beta*c */
ND4J_API nd4j_status nd4j_exec_gemm(nd4j_context* context, const nd4j_scalar* alpha, const void* a,
                                    const int64_t* a_info, const void* b, const int64_t* b_info,
                                    const nd4j_scalar* beta, void* c, const int64_t* c_info);
ND4J_API nd4j_status nd4j_infer_gemm(nd4j_context* context, const int64_t* a_info,
                                     const int64_t* b_info, int64_t* c_info);

/* z = the matrix product of x and y, as NumPy's matmul, for any dtypes. The last two axes are the
 * matrices, and the axes before them broadcast. A vector x is a row and a vector y a column, and z
 * lacks that axis. Rank 0 is refused. z has exactly the inferred shape, and takes the result under
 * the same_kind rule. Integers wrap, 16-bit floats sum in float32, and bool is `or` over `and`. */
ND4J_API nd4j_status nd4j_exec_matmul(nd4j_context* context, const void* x, const int64_t* x_info,
                                      const void* y, const int64_t* y_info, void* z,
                                      const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_matmul(nd4j_context* context, const int64_t* x_info,
                                       const int64_t* y_info, int64_t* z_info);

ND4J_END_C

#endif
