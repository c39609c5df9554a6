package nd4j;

/**
 * The part of {@link Nd4j} that multiplies matrices and makes sparse ones.
 *
 * @hidden
 */
public abstract class Nd4jMatrices extends Nd4jJoins {
  Nd4jMatrices() {}

  /** BLAS. */
  public static BlasWrapper getBlasWrapper() {
    return BlasWrapper.INSTANCE;
  }

  /** The product of two matrices, either of them transposed. */
  public static INDArray gemm(INDArray a, INDArray b, boolean transposeA, boolean transposeB) {
    return factor(a, transposeA).mmul(factor(b, transposeB));
  }

  /** {@code c = alpha*a*b + beta*c}, with a or b transposed. Returns c. */
  public static INDArray gemm(INDArray a, INDArray b, INDArray c, boolean transposeA,
      boolean transposeB, double alpha, double beta) {
    return getBlasWrapper().gemm(alpha, factor(a, transposeA), factor(b, transposeB), beta, c);
  }

  /** A sparse matrix from each entry's value, row and column. Entries at one place add up. */
  public static SparseMatrix createSparseCOO(
      INDArray values, INDArray rows, INDArray columns, long... shape) {
    return SparseMatrix.fromArrays(NativeOps.SPARSE_COO, values, rows, columns, shape);
  }

  /** A sparse matrix whose row i has the entries from {@code pointers[i]} up to the next. */
  public static SparseMatrix createSparseCSR(
      INDArray values, INDArray columns, INDArray pointers, long... shape) {
    return SparseMatrix.fromArrays(NativeOps.SPARSE_CSR, values, pointers, columns, shape);
  }

  /** A sparse matrix of a dense one's elements that are not 0. */
  public static SparseMatrix createSparse(INDArray dense) {
    return SparseMatrix.fromDense(dense);
  }

  private static INDArray factor(INDArray matrix, boolean transpose) {
    Errors.required(matrix, "the matrix").checkMatrix("gemm");
    return transpose ? matrix.transpose() : matrix;
  }
}
