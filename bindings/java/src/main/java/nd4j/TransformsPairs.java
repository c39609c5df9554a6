package nd4j;

/**
 * The part of {@link Transforms} that has functions of two numbers.
 *
 * @hidden
 */
public abstract class TransformsPairs extends TransformsSigmoids {
  TransformsPairs() {}

  /** x to the power y. */
  public static INDArray pow(INDArray x, INDArray y) {
    return pow(x, y, true);
  }

  /** x to the power y, in place unless {@code dup}. */
  public static INDArray pow(INDArray x, INDArray y, boolean dup) {
    return Elementwise.pairwise(Ops.POW, x, y, dup ? null : x);
  }

  /** x to the power y. */
  public static INDArray pow(INDArray x, Number y) {
    return pow(x, y, true);
  }

  /** x to the power y, in place unless {@code dup}. */
  public static INDArray pow(INDArray x, Number y, boolean dup) {
    return Elementwise.scalar(Ops.POW, x, y, dup ? null : x);
  }

  /** The greater of x and y. */
  public static INDArray max(INDArray x, INDArray y) {
    return max(x, y, true);
  }

  /** The greater of x and y, in place unless {@code dup}. */
  public static INDArray max(INDArray x, INDArray y, boolean dup) {
    return Elementwise.pairwise(Ops.MAXIMUM, x, y, dup ? null : x);
  }

  /** The greater of x and y. */
  public static INDArray max(INDArray x, Number y) {
    return max(x, y, true);
  }

  /** The greater of x and y, in place unless {@code dup}. */
  public static INDArray max(INDArray x, Number y, boolean dup) {
    return Elementwise.scalar(Ops.MAXIMUM, x, y, dup ? null : x);
  }

  /** The lesser of x and y. */
  public static INDArray min(INDArray x, INDArray y) {
    return min(x, y, true);
  }

  /** The lesser of x and y, in place unless {@code dup}. */
  public static INDArray min(INDArray x, INDArray y, boolean dup) {
    return Elementwise.pairwise(Ops.MINIMUM, x, y, dup ? null : x);
  }

  /** The lesser of x and y. */
  public static INDArray min(INDArray x, Number y) {
    return min(x, y, true);
  }

  /** The lesser of x and y, in place unless {@code dup}. */
  public static INDArray min(INDArray x, Number y, boolean dup) {
    return Elementwise.scalar(Ops.MINIMUM, x, y, dup ? null : x);
  }

  /** The floor of x / y. */
  public static INDArray floorDiv(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.FLOOR_DIVIDE, x, y, null);
  }

  /** The floor of x / y. */
  public static INDArray floorDiv(INDArray x, Number y) {
    return Elementwise.scalar(Ops.FLOOR_DIVIDE, x, y, null);
  }

  /** What {@code floorDiv} leaves, which has y's sign. */
  public static INDArray floorMod(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.REMAINDER, x, y, null);
  }

  /** What {@code floorDiv} leaves, which has y's sign. */
  public static INDArray floorMod(INDArray x, Number y) {
    return Elementwise.scalar(Ops.REMAINDER, x, y, null);
  }

  /** x / y, rounded towards zero. */
  public static INDArray truncateDiv(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.TRUNCATE_DIVIDE, x, y, null);
  }

  /** x / y, rounded towards zero. */
  public static INDArray truncateDiv(INDArray x, Number y) {
    return Elementwise.scalar(Ops.TRUNCATE_DIVIDE, x, y, null);
  }

  /** What {@code truncateDiv} leaves, which has x's sign, as with Java's {@code %}. */
  public static INDArray fmod(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.FMOD, x, y, null);
  }

  /** What {@code truncateDiv} leaves, which has x's sign, as with Java's {@code %}. */
  public static INDArray fmod(INDArray x, Number y) {
    return Elementwise.scalar(Ops.FMOD, x, y, null);
  }

  /** The square of x - y. */
  public static INDArray squaredDifference(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.SQUARED_DIFFERENCE, x, y, null);
  }

  /** The square of x - y. */
  public static INDArray squaredDifference(INDArray x, Number y) {
    return Elementwise.scalar(Ops.SQUARED_DIFFERENCE, x, y, null);
  }

  /** {@code sqrt(x*x + y*y)}, without overflow. */
  public static INDArray hypot(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.HYPOT, x, y, null);
  }

  /** {@code sqrt(x*x + y*y)}, without overflow. */
  public static INDArray hypot(INDArray x, Number y) {
    return Elementwise.scalar(Ops.HYPOT, x, y, null);
  }

  /** {@code log(exp(x) + exp(y))}, without overflow. */
  public static INDArray logAddExp(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.LOGADDEXP, x, y, null);
  }

  /** {@code log(exp(x) + exp(y))}, without overflow. */
  public static INDArray logAddExp(INDArray x, Number y) {
    return Elementwise.scalar(Ops.LOGADDEXP, x, y, null);
  }

  /** x's magnitude with y's sign. */
  public static INDArray copySign(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.COPYSIGN, x, y, null);
  }

  /** x's magnitude with y's sign. */
  public static INDArray copySign(INDArray x, Number y) {
    return Elementwise.scalar(Ops.COPYSIGN, x, y, null);
  }

  /** x's neighbour in the direction of y. */
  public static INDArray nextAfter(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.NEXTAFTER, x, y, null);
  }

  /** x's neighbour in the direction of y. */
  public static INDArray nextAfter(INDArray x, Number y) {
    return Elementwise.scalar(Ops.NEXTAFTER, x, y, null);
  }
}
