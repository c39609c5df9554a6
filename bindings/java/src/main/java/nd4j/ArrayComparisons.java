package nd4j;

/** The part of {@link INDArray} that compares elements. */
abstract class ArrayComparisons extends ArrayMatrixOps {
  ArrayComparisons(Storage storage, long generation, long address, Layout layout, boolean view) {
    super(storage, generation, address, layout, view);
  }

  /** {@code this == other}, as a BOOL array. */
  public INDArray eq(INDArray other) {
    return Elementwise.pairwise(Ops.EQUAL, self(), other, null);
  }

  /** {@code this == value}, as a BOOL array. */
  public INDArray eq(Number value) {
    return Elementwise.scalar(Ops.EQUAL, self(), value, null);
  }

  /** {@code this != other}, as a BOOL array. */
  public INDArray neq(INDArray other) {
    return Elementwise.pairwise(Ops.NOT_EQUAL, self(), other, null);
  }

  /** {@code this != value}, as a BOOL array. */
  public INDArray neq(Number value) {
    return Elementwise.scalar(Ops.NOT_EQUAL, self(), value, null);
  }

  /** {@code this < other}, as a BOOL array. */
  public INDArray lt(INDArray other) {
    return Elementwise.pairwise(Ops.LESS, self(), other, null);
  }

  /** {@code this < value}, as a BOOL array. */
  public INDArray lt(Number value) {
    return Elementwise.scalar(Ops.LESS, self(), value, null);
  }

  /** {@code this <= other}, as a BOOL array. */
  public INDArray lte(INDArray other) {
    return Elementwise.pairwise(Ops.LESS_EQUAL, self(), other, null);
  }

  /** {@code this <= value}, as a BOOL array. */
  public INDArray lte(Number value) {
    return Elementwise.scalar(Ops.LESS_EQUAL, self(), value, null);
  }

  /** {@code this > other}, as a BOOL array. */
  public INDArray gt(INDArray other) {
    return Elementwise.pairwise(Ops.GREATER, self(), other, null);
  }

  /** {@code this > value}, as a BOOL array. */
  public INDArray gt(Number value) {
    return Elementwise.scalar(Ops.GREATER, self(), value, null);
  }

  /** {@code this >= other}, as a BOOL array. */
  public INDArray gte(INDArray other) {
    return Elementwise.pairwise(Ops.GREATER_EQUAL, self(), other, null);
  }

  /** {@code this >= value}, as a BOOL array. */
  public INDArray gte(Number value) {
    return Elementwise.scalar(Ops.GREATER_EQUAL, self(), value, null);
  }

  /** Where the elements are NaN, as a BOOL array. */
  public INDArray isNaN() {
    return Elementwise.transform(Ops.IS_NAN, self(), null);
  }

  /** Where the elements are infinite, as a BOOL array. */
  public INDArray isInfinite() {
    return Elementwise.transform(Ops.IS_INF, self(), null);
  }

  /** Where the elements are neither infinite nor NaN, as a BOOL array. */
  public INDArray isFinite() {
    return Elementwise.transform(Ops.IS_FINITE, self(), null);
  }

  /** Whether no element is 0. */
  public boolean all() {
    return Reduction.number(Ops.ALL, self()).longValue() != 0;
  }

  /** Whether some element is not 0. */
  public boolean any() {
    return Reduction.number(Ops.ANY, self()).longValue() != 0;
  }

  /** Whether every element is 0. */
  public boolean none() {
    return !any();
  }
}
