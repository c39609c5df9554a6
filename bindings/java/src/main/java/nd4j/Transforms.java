package nd4j;

// The methods are inherited from one class for each job, as those of Nd4j are.
/** Functions of each element, and distances. The result is new unless {@code dup} is false. */
public final class Transforms extends TransformsDistances {
  private Transforms() {}

  /** {@code exp(x) / sum(exp(x))}, without overflow, along the last dimension. */
  public static INDArray softmax(INDArray x) {
    return softmax(x, true);
  }

  /** As {@link #softmax(INDArray)}, in place unless {@code dup}. */
  public static INDArray softmax(INDArray x, boolean dup) {
    return softmax(x, dup, -1);
  }

  /** As {@link #softmax(INDArray)} along these dimensions. An empty list means all. */
  public static INDArray softmax(INDArray x, int... dimensions) {
    return softmax(x, true, dimensions);
  }

  /** As {@link #softmax(INDArray, int...)}, in place unless {@code dup}. */
  public static INDArray softmax(INDArray x, boolean dup, int... dimensions) {
    return Reduction.softmax(Ops.SOFTMAX, x, false, dimensions, dup ? null : x);
  }

  /** The logarithm of the softmax, without underflow, along the last dimension. */
  public static INDArray logSoftmax(INDArray x) {
    return logSoftmax(x, true);
  }

  /** As {@link #logSoftmax(INDArray)}, in place unless {@code dup}. */
  public static INDArray logSoftmax(INDArray x, boolean dup) {
    return logSoftmax(x, dup, -1);
  }

  /** As {@link #logSoftmax(INDArray)} along these dimensions. An empty list means all. */
  public static INDArray logSoftmax(INDArray x, int... dimensions) {
    return logSoftmax(x, true, dimensions);
  }

  /** As {@link #logSoftmax(INDArray, int...)}, in place unless {@code dup}. */
  public static INDArray logSoftmax(INDArray x, boolean dup, int... dimensions) {
    return Reduction.softmax(Ops.LOG_SOFTMAX, x, false, dimensions, dup ? null : x);
  }

  /** {@code log(sum(exp(x)))} along these dimensions, or along all if there are none. */
  public static INDArray logSumExp(INDArray x, int... dimensions) {
    return logSumExp(x, false, dimensions);
  }

  /** As {@link #logSumExp(INDArray, int...)}. With {@code keepDims} the dimensions stay. */
  public static INDArray logSumExp(INDArray x, boolean keepDims, int... dimensions) {
    return Reduction.softmax(Ops.LOGSUMEXP, x, keepDims, dimensions, null);
  }
}
