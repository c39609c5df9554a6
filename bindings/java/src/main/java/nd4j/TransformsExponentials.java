package nd4j;

/**
 * The part of {@link Transforms} that has exponentials, logarithms and the error function.
 *
 * @hidden
 */
public abstract class TransformsExponentials extends TransformsAlgebra {
  TransformsExponentials() {}

  /** The exponential of each element. */
  public static INDArray exp(INDArray x) {
    return exp(x, true);
  }

  /** As {@code exp(INDArray)}, in place unless {@code dup}. */
  public static INDArray exp(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.EXP, x, dup ? null : x);
  }

  /** {@code exp(x) - 1}, accurate near 0. */
  public static INDArray expm1(INDArray x) {
    return expm1(x, true);
  }

  /** As {@code expm1(INDArray)}, in place unless {@code dup}. */
  public static INDArray expm1(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.EXPM1, x, dup ? null : x);
  }

  /** The natural logarithm of each element. */
  public static INDArray log(INDArray x) {
    return log(x, true);
  }

  /** As {@code log(INDArray)}, in place unless {@code dup}. */
  public static INDArray log(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.LOG, x, dup ? null : x);
  }

  /** {@code log(1 + x)}, accurate near 0. */
  public static INDArray log1p(INDArray x) {
    return log1p(x, true);
  }

  /** As {@code log1p(INDArray)}, in place unless {@code dup}. */
  public static INDArray log1p(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.LOG1P, x, dup ? null : x);
  }

  /** The logarithm to base 2 of each element. */
  public static INDArray log2(INDArray x) {
    return log2(x, true);
  }

  /** As {@code log2(INDArray)}, in place unless {@code dup}. */
  public static INDArray log2(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.LOG2, x, dup ? null : x);
  }

  /** The logarithm to base 10 of each element. */
  public static INDArray log10(INDArray x) {
    return log10(x, true);
  }

  /** As {@code log10(INDArray)}, in place unless {@code dup}. */
  public static INDArray log10(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.LOG10, x, dup ? null : x);
  }

  /** The error function of each element. */
  public static INDArray erf(INDArray x) {
    return erf(x, true);
  }

  /** As {@code erf(INDArray)}, in place unless {@code dup}. */
  public static INDArray erf(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ERF, x, dup ? null : x);
  }

  /** {@code 1 - erf(x)}, accurate for large x. */
  public static INDArray erfc(INDArray x) {
    return erfc(x, true);
  }

  /** As {@code erfc(INDArray)}, in place unless {@code dup}. */
  public static INDArray erfc(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ERFC, x, dup ? null : x);
  }
}
