package nd4j;

/** The part of {@link INDArray} that combines elements along dimensions. */
abstract class ArrayReductions extends ArrayComparisons {
  ArrayReductions(Storage storage, long generation, long address, Layout layout, boolean view) {
    super(storage, generation, address, layout, view);
  }

  /** The sum along these dimensions, or along all if there are none. */
  public INDArray sum(int... dimensions) {
    return sum(false, dimensions);
  }

  /** As {@link INDArray#sum(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray sum(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.SUM, self(), keepDims, dimensions, null);
  }

  /** As {@link INDArray#sum(int...)}, into {@code result}. */
  public INDArray sum(INDArray result, int... dimensions) {
    return Reduction.reduce(Ops.SUM, self(), false, dimensions, given(result));
  }

  /** The sum of the whole array. */
  public Number sumNumber() {
    return Reduction.number(Ops.SUM, self());
  }

  /** The product along these dimensions, or along all if there are none. */
  public INDArray prod(int... dimensions) {
    return prod(false, dimensions);
  }

  /** As {@link INDArray#prod(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray prod(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.PROD, self(), keepDims, dimensions, null);
  }

  /** As {@link INDArray#prod(int...)}, into {@code result}. */
  public INDArray prod(INDArray result, int... dimensions) {
    return Reduction.reduce(Ops.PROD, self(), false, dimensions, given(result));
  }

  /** The product of the whole array. */
  public Number prodNumber() {
    return Reduction.number(Ops.PROD, self());
  }

  /** The mean along these dimensions, or along all if there are none. */
  public INDArray mean(int... dimensions) {
    return mean(false, dimensions);
  }

  /** As {@link INDArray#mean(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray mean(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.MEAN, self(), keepDims, dimensions, null);
  }

  /** As {@link INDArray#mean(int...)}, into {@code result}. */
  public INDArray mean(INDArray result, int... dimensions) {
    return Reduction.reduce(Ops.MEAN, self(), false, dimensions, given(result));
  }

  /** The mean of the whole array. */
  public Number meanNumber() {
    return Reduction.number(Ops.MEAN, self());
  }

  /** The least element along these dimensions, or along all if there are none. */
  public INDArray min(int... dimensions) {
    return min(false, dimensions);
  }

  /** As {@link INDArray#min(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray min(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.MIN, self(), keepDims, dimensions, null);
  }

  /** As {@link INDArray#min(int...)}, into {@code result}. */
  public INDArray min(INDArray result, int... dimensions) {
    return Reduction.reduce(Ops.MIN, self(), false, dimensions, given(result));
  }

  /** The least element of the whole array. */
  public Number minNumber() {
    return Reduction.number(Ops.MIN, self());
  }

  /** The greatest element along these dimensions, or along all if there are none. */
  public INDArray max(int... dimensions) {
    return max(false, dimensions);
  }

  /** As {@link INDArray#max(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray max(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.MAX, self(), keepDims, dimensions, null);
  }

  /** As {@link INDArray#max(int...)}, into {@code result}. */
  public INDArray max(INDArray result, int... dimensions) {
    return Reduction.reduce(Ops.MAX, self(), false, dimensions, given(result));
  }

  /** The greatest element of the whole array. */
  public Number maxNumber() {
    return Reduction.number(Ops.MAX, self());
  }

  /** The LONG position, in C order over these dimensions, of the first NaN or greatest element. */
  public INDArray argMax(int... dimensions) {
    return Reduction.reduce(Ops.ARGMAX, self(), false, dimensions, null);
  }

  /** The LONG position, in C order over these dimensions, of the first NaN or least element. */
  public INDArray argMin(int... dimensions) {
    return Reduction.reduce(Ops.ARGMIN, self(), false, dimensions, null);
  }

  /** As {@link INDArray#argMax}, for the greatest magnitude. */
  public INDArray argAmax(int... dimensions) {
    return Reduction.reduce(Ops.ARGAMAX, self(), false, dimensions, null);
  }

  /** The LONG count of elements that are not 0, along these dimensions or along all. */
  public INDArray countNonZero(int... dimensions) {
    return countNonZero(false, dimensions);
  }

  /** As {@link INDArray#countNonZero(int...)}. With {@code keepDims} the dimensions stay. */
  public INDArray countNonZero(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.COUNT_NONZERO, self(), keepDims, dimensions, null);
  }

  /** The running sum along a dimension, as a new array. */
  public INDArray cumsum(int dimension) {
    return Reduction.scan(Ops.CUMSUM, self(), dimension, null);
  }

  /** The running sum along a dimension, in place. */
  public INDArray cumsumi(int dimension) {
    return Reduction.scan(Ops.CUMSUM, self(), dimension, self());
  }

  /** The running product along a dimension, as a new array. */
  public INDArray cumprod(int dimension) {
    return Reduction.scan(Ops.CUMPROD, self(), dimension, null);
  }

  /** The running product along a dimension, in place. */
  public INDArray cumprodi(int dimension) {
    return Reduction.scan(Ops.CUMPROD, self(), dimension, self());
  }
}
