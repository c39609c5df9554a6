package nd4j;

import java.util.Collection;

/**
 * The part of {@link Nd4j} that joins arrays.
 *
 * @hidden
 */
public abstract class Nd4jJoins extends Nd4jDraws {
  Nd4jJoins() {}

  /** Joins arrays along the one dimension in which they may differ. Rank 0 counts as shape [1]. */
  public static INDArray concat(int dimension, INDArray... arrays) {
    boolean ofScalars = firstRank(arrays) == 0;
    return Joining.CONCAT.of(dimension, ofScalars ? withRank(1, arrays) : arrays);
  }

  /** Joins arrays of one shape along a new dimension. */
  public static INDArray stack(int dimension, INDArray... arrays) {
    return Joining.STACK.of(dimension, arrays);
  }

  /** Joins arrays along dimension 1, or vectors of rank 1 end to end. */
  public static INDArray hstack(INDArray... arrays) {
    return concat(firstRank(arrays) > 1 ? 1 : 0, withRank(1, arrays));
  }

  /** As {@code hstack(INDArray...)}. */
  public static INDArray hstack(Collection<INDArray> arrays) {
    return hstack(listed(arrays));
  }

  /** Joins arrays along dimension 0. A vector of rank 1 is a row. */
  public static INDArray vstack(INDArray... arrays) {
    return concat(0, withRank(2, arrays));
  }

  /** As {@code vstack(INDArray...)}. */
  public static INDArray vstack(Collection<INDArray> arrays) {
    return vstack(listed(arrays));
  }

  /** One new vector of all the arrays' elements, each array read in C order. */
  public static INDArray toFlattened(INDArray... arrays) {
    return toFlattened('c', arrays);
  }

  /** As {@code toFlattened(INDArray...)}. */
  public static INDArray toFlattened(Collection<INDArray> arrays) {
    return toFlattened('c', arrays);
  }

  /** One new vector of all the arrays' elements, each array read in {@code order}. */
  public static INDArray toFlattened(char order, INDArray... arrays) {
    return Joining.FLATTEN.of(Layout.orderNumber(order), arrays);
  }

  /** As {@code toFlattened(char, INDArray...)}. */
  public static INDArray toFlattened(char order, Collection<INDArray> arrays) {
    return toFlattened(order, listed(arrays));
  }

  /**
   * A new array of x laid side by side, so many times along each dimension. The counts and the
   * shape are aligned at their ends, and the shorter is padded with 1.
   */
  public static INDArray tile(INDArray x, int... counts) {
    return Repetition.tile(Errors.required(x, "the array"), JavaArrays.widened(counts));
  }

  /** -1 for a list that a join refuses anyway. */
  private static int firstRank(INDArray[] arrays) {
    return arrays != null && arrays.length > 0 && arrays[0] != null ? arrays[0].rank() : -1;
  }

  /** The arrays, with leading dimensions of size 1 on those below this rank. */
  private static INDArray[] withRank(int least, INDArray[] arrays) {
    INDArray[] raised = Errors.required(arrays, "the list of arrays").clone();
    for (int i = 0; i < raised.length; i++) {
      while (raised[i] != null && raised[i].rank() < least) {
        raised[i] = raised[i].get(NDArrayIndex.newAxis());
      }
    }
    return raised;
  }

  static INDArray[] listed(Collection<INDArray> arrays) {
    return Errors.required(arrays, "the list of arrays").toArray(new INDArray[0]);
  }
}
