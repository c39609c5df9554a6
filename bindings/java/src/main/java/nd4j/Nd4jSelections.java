package nd4j;

import java.util.Arrays;

/**
 * The part of {@link Nd4j} that reads and writes the elements that indices or a mask choose.
 *
 * @hidden
 */
public abstract class Nd4jSelections extends Nd4jSorts {
  Nd4jSelections() {}

  /** x where the condition is not 0, and y elsewhere. */
  public static INDArray select(INDArray condition, INDArray x, INDArray y) {
    return Elementwise.where(condition, x, y);
  }

  /**
   * A copy of x's slices at these positions of an axis, which the indices' shape replaces. Indices
   * are integers, and a negative one counts from the end.
   */
  public static INDArray gather(INDArray x, INDArray indices, int axis) {
    return Selection.gather(x, axis, Errors.required(indices, "the array of indices"));
  }

  /** As {@code gather(INDArray, INDArray, int)}. */
  public static INDArray gather(INDArray x, int[] indices, int axis) {
    return Selection.pull(x, axis, JavaArrays.widened(indices), null);
  }

  /**
   * As {@code gather(INDArray, INDArray, int)} over x's leading dimensions. Each line along
   * the last dimension of {@code indices} has one index for each of them.
   */
  public static INDArray gatherNd(INDArray x, INDArray indices) {
    return Selection.gather(x, 0, coordinates(indices));
  }

  /**
   * A copy of the listed vectors of a matrix, which span {@code dimension}: 1 pulls rows, and 0
   * columns.
   */
  public static INDArray pullRows(INDArray x, int dimension, int... indices) {
    return Selection.pull(x, Indexing.axisAcross(x, dimension), JavaArrays.widened(indices), null);
  }

  /** As {@code pullRows(INDArray, int, int...)}, into {@code result}. */
  public static INDArray pullRows(INDArray x, INDArray result, int dimension, int... indices) {
    int axis = Indexing.axisAcross(x, dimension);
    return Selection.pull(x, axis, JavaArrays.widened(indices), ArrayArithmetic.given(result));
  }

  /**
   * From each line of x along an axis, the elements that the same line of {@code indices} lists.
   * The two have one rank, and broadcast along the other axes.
   */
  public static INDArray takeAlongAxis(INDArray x, INDArray indices, int axis) {
    return Selection.takeAlong(x, indices, axis);
  }

  /**
   * Updates the listed tensors of x in place, and returns x. They span {@code dimensions}, which
   * are all but one: 1 means a matrix's rows, and none means the slices of dimension 0. The updates
   * broadcast to what {@code gather} would give, and a tensor that is listed again takes them in
   * turn.
   */
  public static INDArray scatterUpdate(
      UpdateOp op, INDArray x, INDArray indices, INDArray updates, int... dimensions) {
    int axis = Indexing.axisAcross(x, dimensions);
    Errors.required(indices, "the array of indices");
    return Selection.scatter(op, x, updates, axis, indices);
  }

  /** As {@code scatterUpdate}, for the elements that {@code gatherNd} would read. */
  public static INDArray scatterNd(UpdateOp op, INDArray x, INDArray indices, INDArray updates) {
    return Selection.scatter(op, x, updates, 0, coordinates(indices));
  }

  /** As {@code scatterUpdate}, for the elements that {@code takeAlongAxis} would read. */
  public static INDArray scatterAlongAxis(
      UpdateOp op, INDArray x, INDArray indices, INDArray updates, int axis) {
    return Selection.scatterAlong(op, x, indices, updates, axis);
  }

  /**
   * A copy of x where the mask is not 0, in C order. The mask has the shape of x's leading
   * dimensions, which become one.
   */
  public static INDArray maskSelect(INDArray x, INDArray mask) {
    return maskSelect(x, mask, 0);
  }

  /** As {@code maskSelect(INDArray, INDArray)}, for the dimensions from {@code axis} on. */
  public static INDArray maskSelect(INDArray x, INDArray mask, int axis) {
    return Masking.select(x, mask, axis);
  }

  /** Sets what {@code maskSelect} would read to a number, and returns x. */
  public static INDArray maskAssign(INDArray x, INDArray mask, Number value) {
    try (INDArray values = scalar(Errors.required(x, "the array").dataType(), value)) {
      return maskAssign(x, mask, values);
    }
  }

  /** Broadcasts and casts values to what {@code maskSelect} would read, and returns x. */
  public static INDArray maskAssign(INDArray x, INDArray mask, INDArray values) {
    return maskAssign(x, mask, values, 0);
  }

  /** The same, for the dimensions from {@code axis} on. */
  public static INDArray maskAssign(INDArray x, INDArray mask, INDArray values, int axis) {
    return Masking.assign(x, mask, values, axis);
  }

  /**
   * The LONG indices of the elements that are not 0, in C order, as the columns of a matrix with a
   * row for each dimension.
   */
  public static INDArray nonzero(INDArray x) {
    return Masking.nonzero(x);
  }

  private static INDArray[] coordinates(INDArray indices) {
    long count = Errors.required(indices, "the array of indices").size(-1);
    if (count < 1 || count > NativeOps.MAX_RANK) {
      throw new IllegalArgumentException("the last dimension of the indices must be from 1 to "
          + NativeOps.MAX_RANK + ", but their shape is " + indices.layout);
    }
    INDArray[] coordinates = new INDArray[(int) count];
    Arrays.setAll(coordinates, i -> indices.slice(i, -1));
    return coordinates;
  }
}
