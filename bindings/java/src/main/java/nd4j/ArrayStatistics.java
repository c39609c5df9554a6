package nd4j;

/** The part of {@link INDArray} that measures spread, size and distance. */
abstract class ArrayStatistics extends ArrayReductions {
  ArrayStatistics(Storage storage, long generation, long address, Layout layout, boolean view) {
    super(storage, generation, address, layout, view);
  }

  /** The variance along these dimensions, or along all. It divides by n - 1. */
  public INDArray var(int... dimensions) {
    return var(true, dimensions);
  }

  /** As {@link INDArray#var(int...)}, but dividing by n unless {@code biasCorrected}. */
  public INDArray var(boolean biasCorrected, int... dimensions) {
    return var(biasCorrected, false, dimensions);
  }

  /** As {@link INDArray#var(boolean, int...)}. With {@code keepDims} the dimensions stay. */
  public INDArray var(boolean biasCorrected, boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.VAR, self(), keepDims, biasCorrected ? 1 : 0, dimensions, null);
  }

  /** The variance of the whole array. It divides by n - 1. */
  public Number varNumber() {
    return varNumber(true);
  }

  /** As {@link INDArray#varNumber()}, but dividing by n unless {@code biasCorrected}. */
  public Number varNumber(boolean biasCorrected) {
    return Reduction.number(Ops.VAR, self(), biasCorrected ? 1 : 0);
  }

  /** The standard deviation along these dimensions, or along all. It divides by n - 1. */
  public INDArray std(int... dimensions) {
    return std(true, dimensions);
  }

  /** As {@link INDArray#std(int...)}, but dividing by n unless {@code biasCorrected}. */
  public INDArray std(boolean biasCorrected, int... dimensions) {
    return std(biasCorrected, false, dimensions);
  }

  /** As {@link INDArray#std(boolean, int...)}. With {@code keepDims} the dimensions stay. */
  public INDArray std(boolean biasCorrected, boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.STD, self(), keepDims, biasCorrected ? 1 : 0, dimensions, null);
  }

  /** The standard deviation of the whole array. It divides by n - 1. */
  public Number stdNumber() {
    return stdNumber(true);
  }

  /** As {@link INDArray#stdNumber()}, but dividing by n unless {@code biasCorrected}. */
  public Number stdNumber(boolean biasCorrected) {
    return Reduction.number(Ops.STD, self(), biasCorrected ? 1 : 0);
  }

  /** The sum of magnitudes along these dimensions, or along all if there are none. */
  public INDArray norm1(int... dimensions) {
    return norm1(false, dimensions);
  }

  /** As {@link INDArray#norm1(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray norm1(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.NORM1, self(), keepDims, dimensions, null);
  }

  /** The sum of magnitudes of the whole array. */
  public Number norm1Number() {
    return Reduction.number(Ops.NORM1, self());
  }

  /** The Euclidean norm along these dimensions, or along all if there are none. */
  public INDArray norm2(int... dimensions) {
    return norm2(false, dimensions);
  }

  /** As {@link INDArray#norm2(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray norm2(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.NORM2, self(), keepDims, dimensions, null);
  }

  /** The Euclidean norm of the whole array. */
  public Number norm2Number() {
    return Reduction.number(Ops.NORM2, self());
  }

  /** The greatest magnitude along these dimensions, or along all if there are none. */
  public INDArray normmax(int... dimensions) {
    return normmax(false, dimensions);
  }

  /** As {@link INDArray#normmax(int...)}. With {@code keepDims} the dimensions stay, at size 1. */
  public INDArray normmax(boolean keepDims, int... dimensions) {
    return Reduction.reduce(Ops.NORMMAX, self(), keepDims, dimensions, null);
  }

  /** The greatest magnitude of the whole array. */
  public Number normmaxNumber() {
    return Reduction.number(Ops.NORMMAX, self());
  }

  /** The sum of the magnitudes of the differences from an array of this shape. */
  public double distance1(INDArray other) {
    return Distances.number(Ops.MANHATTAN_DISTANCE, self(), other);
  }

  /** The Euclidean distance from an array of this shape. */
  public double distance2(INDArray other) {
    return Distances.number(Ops.EUCLIDEAN_DISTANCE, self(), other);
  }

  /** The square of {@link INDArray#distance2}. */
  public double squaredDistance(INDArray other) {
    return Distances.squared(self(), other);
  }
}
