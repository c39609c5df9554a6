package nd4j;

/**
 * The part of {@link Transforms} that works on truth values and bits.
 *
 * @hidden
 */
public abstract class TransformsLogic extends TransformsPairs {
  TransformsLogic() {}

  /** Where both are true, as a BOOL array. */
  public static INDArray and(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.AND, x, y, null);
  }

  /** Where either is true, as a BOOL array. */
  public static INDArray or(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.OR, x, y, null);
  }

  /** Where exactly one is true, as a BOOL array. */
  public static INDArray xor(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.XOR, x, y, null);
  }

  /** Where x is false, as a BOOL array. */
  public static INDArray not(INDArray x) {
    return Elementwise.transform(Ops.NOT, x, null);
  }

  /** {@code x & y}. */
  public static INDArray bitwiseAnd(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.BITWISE_AND, x, y, null);
  }

  /** {@code x & y}. */
  public static INDArray bitwiseAnd(INDArray x, Number y) {
    return Elementwise.scalar(Ops.BITWISE_AND, x, y, null);
  }

  /** {@code x | y}. */
  public static INDArray bitwiseOr(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.BITWISE_OR, x, y, null);
  }

  /** {@code x | y}. */
  public static INDArray bitwiseOr(INDArray x, Number y) {
    return Elementwise.scalar(Ops.BITWISE_OR, x, y, null);
  }

  /** {@code x ^ y}. */
  public static INDArray bitwiseXor(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.BITWISE_XOR, x, y, null);
  }

  /** {@code x ^ y}. */
  public static INDArray bitwiseXor(INDArray x, Number y) {
    return Elementwise.scalar(Ops.BITWISE_XOR, x, y, null);
  }

  /** {@code ~x}. */
  public static INDArray bitwiseNot(INDArray x) {
    return bitwiseNot(x, true);
  }

  /** As {@code bitwiseNot(INDArray)}, in place unless {@code dup}. */
  public static INDArray bitwiseNot(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.BITWISE_INVERT, x, dup ? null : x);
  }

  /** {@code x << y}, but 0 where y is negative or past the type's width. */
  public static INDArray leftShift(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.BITWISE_LEFT_SHIFT, x, y, null);
  }

  /** {@code x << y}, but 0 where y is negative or past the type's width. */
  public static INDArray leftShift(INDArray x, Number y) {
    return Elementwise.scalar(Ops.BITWISE_LEFT_SHIFT, x, y, null);
  }

  /** {@code x >> y}, but 0 or -1 where y is negative or past the type's width. */
  public static INDArray rightShift(INDArray x, INDArray y) {
    return Elementwise.pairwise(Ops.BITWISE_RIGHT_SHIFT, x, y, null);
  }

  /** {@code x >> y}, but 0 or -1 where y is negative or past the type's width. */
  public static INDArray rightShift(INDArray x, Number y) {
    return Elementwise.scalar(Ops.BITWISE_RIGHT_SHIFT, x, y, null);
  }

  /** Where the sign bit is set, as it is in -0.0, as a BOOL array. */
  public static INDArray signBit(INDArray x) {
    return Elementwise.transform(Ops.SIGNBIT, x, null);
  }
}
