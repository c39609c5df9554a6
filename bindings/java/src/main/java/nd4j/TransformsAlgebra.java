package nd4j;

/**
 * The part of {@link Transforms} that has signs, powers and rounding.
 *
 * @hidden
 */
public abstract class TransformsAlgebra {
  TransformsAlgebra() {}

  /** Each number as it is. */
  public static INDArray identity(INDArray x) {
    return identity(x, true);
  }

  /** As {@code identity(INDArray)}, in place unless {@code dup}. */
  public static INDArray identity(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.POSITIVE, x, dup ? null : x);
  }

  /** The magnitude of each element. */
  public static INDArray abs(INDArray x) {
    return abs(x, true);
  }

  /** As {@code abs(INDArray)}, in place unless {@code dup}. */
  public static INDArray abs(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ABS, x, dup ? null : x);
  }

  /** The negative of each element. */
  public static INDArray neg(INDArray x) {
    return neg(x, true);
  }

  /** As {@code neg(INDArray)}, in place unless {@code dup}. */
  public static INDArray neg(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.NEGATIVE, x, dup ? null : x);
  }

  /** The sign, -1, 0 or 1, of each element. */
  public static INDArray sign(INDArray x) {
    return sign(x, true);
  }

  /** As {@code sign(INDArray)}, in place unless {@code dup}. */
  public static INDArray sign(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SIGN, x, dup ? null : x);
  }

  /** The square root of each element. */
  public static INDArray sqrt(INDArray x) {
    return sqrt(x, true);
  }

  /** As {@code sqrt(INDArray)}, in place unless {@code dup}. */
  public static INDArray sqrt(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SQRT, x, dup ? null : x);
  }

  /** The reciprocal of the square root of each element. */
  public static INDArray rsqrt(INDArray x) {
    return rsqrt(x, true);
  }

  /** As {@code rsqrt(INDArray)}, in place unless {@code dup}. */
  public static INDArray rsqrt(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.RSQRT, x, dup ? null : x);
  }

  /** The reciprocal of each element. */
  public static INDArray reciprocal(INDArray x) {
    return reciprocal(x, true);
  }

  /** As {@code reciprocal(INDArray)}, in place unless {@code dup}. */
  public static INDArray reciprocal(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.RECIPROCAL, x, dup ? null : x);
  }

  /** The square of each element. */
  public static INDArray square(INDArray x) {
    return square(x, true);
  }

  /** As {@code square(INDArray)}, in place unless {@code dup}. */
  public static INDArray square(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SQUARE, x, dup ? null : x);
  }

  /** The cube of each element. */
  public static INDArray cube(INDArray x) {
    return cube(x, true);
  }

  /** As {@code cube(INDArray)}, in place unless {@code dup}. */
  public static INDArray cube(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.CUBE, x, dup ? null : x);
  }

  /** The floor of each element. */
  public static INDArray floor(INDArray x) {
    return floor(x, true);
  }

  /** As {@code floor(INDArray)}, in place unless {@code dup}. */
  public static INDArray floor(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.FLOOR, x, dup ? null : x);
  }

  /** The ceiling of each element. */
  public static INDArray ceil(INDArray x) {
    return ceil(x, true);
  }

  /** As {@code ceil(INDArray)}, in place unless {@code dup}. */
  public static INDArray ceil(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.CEIL, x, dup ? null : x);
  }

  /** The nearest integer, the even one in a tie, of each element. */
  public static INDArray round(INDArray x) {
    return round(x, true);
  }

  /** As {@code round(INDArray)}, in place unless {@code dup}. */
  public static INDArray round(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.ROUND, x, dup ? null : x);
  }

  /** The whole part of each element. */
  public static INDArray trunc(INDArray x) {
    return trunc(x, true);
  }

  /** As {@code trunc(INDArray)}, in place unless {@code dup}. */
  public static INDArray trunc(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.TRUNC, x, dup ? null : x);
  }

  /** Each element, or the bound that it is beyond. The bounds of integers are whole or infinite. */
  public static INDArray clip(INDArray x, Number min, Number max) {
    return clip(x, min, max, true);
  }

  /** As {@code clip(INDArray, Number, Number)}, in place unless {@code dup}. */
  public static INDArray clip(INDArray x, Number min, Number max, boolean dup) {
    ThreadState state = ThreadState.current();
    long bounds = state.scratch.scalars(min, max);
    return Elementwise.transform(state, Ops.CLIP, x, bounds, 2, dup ? null : x);
  }
}
