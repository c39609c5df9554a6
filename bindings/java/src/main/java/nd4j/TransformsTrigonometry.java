package nd4j;

/**
 * The part of {@link Transforms} that has the circular and hyperbolic functions.
 *
 * @hidden
 */
public abstract class TransformsTrigonometry extends TransformsExponentials {
  TransformsTrigonometry() {}

  /** The sine of each element. */
  public static INDArray sin(INDArray x) {
    return sin(x, true);
  }

  /** As {@code sin(INDArray)}, in place unless {@code dup}. */
  public static INDArray sin(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SIN, x, dup ? null : x);
  }

  /** The cosine of each element. */
  public static INDArray cos(INDArray x) {
    return cos(x, true);
  }

  /** As {@code cos(INDArray)}, in place unless {@code dup}. */
  public static INDArray cos(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.COS, x, dup ? null : x);
  }

  /** The tangent of each element. */
  public static INDArray tan(INDArray x) {
    return tan(x, true);
  }

  /** As {@code tan(INDArray)}, in place unless {@code dup}. */
  public static INDArray tan(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.TAN, x, dup ? null : x);
  }

  /** The arc sine of each element. */
  public static INDArray asin(INDArray x) {
    return asin(x, true);
  }

  /** As {@code asin(INDArray)}, in place unless {@code dup}. */
  public static INDArray asin(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ASIN, x, dup ? null : x);
  }

  /** The arc cosine of each element. */
  public static INDArray acos(INDArray x) {
    return acos(x, true);
  }

  /** As {@code acos(INDArray)}, in place unless {@code dup}. */
  public static INDArray acos(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ACOS, x, dup ? null : x);
  }

  /** The arc tangent of each element. */
  public static INDArray atan(INDArray x) {
    return atan(x, true);
  }

  /** As {@code atan(INDArray)}, in place unless {@code dup}. */
  public static INDArray atan(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ATAN, x, dup ? null : x);
  }

  /**
   * The angle of the point (x, y). As in ND4J, the arguments are the reverse of {@code Math.atan2}.
   */
  public static INDArray atan2(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.ATAN2, y, x, null);
  }

  /** The hyperbolic sine of each element. */
  public static INDArray sinh(INDArray x) {
    return sinh(x, true);
  }

  /** As {@code sinh(INDArray)}, in place unless {@code dup}. */
  public static INDArray sinh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SINH, x, dup ? null : x);
  }

  /** The hyperbolic cosine of each element. */
  public static INDArray cosh(INDArray x) {
    return cosh(x, true);
  }

  /** As {@code cosh(INDArray)}, in place unless {@code dup}. */
  public static INDArray cosh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.COSH, x, dup ? null : x);
  }

  /** The hyperbolic tangent of each element. */
  public static INDArray tanh(INDArray x) {
    return tanh(x, true);
  }

  /** As {@code tanh(INDArray)}, in place unless {@code dup}. */
  public static INDArray tanh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.TANH, x, dup ? null : x);
  }

  /** The inverse hyperbolic sine of each element. */
  public static INDArray asinh(INDArray x) {
    return asinh(x, true);
  }

  /** As {@code asinh(INDArray)}, in place unless {@code dup}. */
  public static INDArray asinh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ASINH, x, dup ? null : x);
  }

  /** The inverse hyperbolic cosine of each element. */
  public static INDArray acosh(INDArray x) {
    return acosh(x, true);
  }

  /** As {@code acosh(INDArray)}, in place unless {@code dup}. */
  public static INDArray acosh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ACOSH, x, dup ? null : x);
  }

  /** The inverse hyperbolic tangent of each element. */
  public static INDArray atanh(INDArray x) {
    return atanh(x, true);
  }

  /** As {@code atanh(INDArray)}, in place unless {@code dup}. */
  public static INDArray atanh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ATANH, x, dup ? null : x);
  }
}
