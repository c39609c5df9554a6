package nd4j;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The calls of reduce3.h. */
final class Distances {
  private Distances() {}

  /** Over all of two arrays of one shape. */
  static double number(int op, INDArray x, INDArray other) {
    INDArray y = matched(x, other);
    ThreadState state = ThreadState.current();
    Layout scalar = Layout.scalar(DataType.DOUBLE);
    state.guard.hold(x, y, y);
    try {
      Errors.check(NativeOps.execReduce3(state.context, op, x.address, x.layout.info, y.address,
          y.layout.info, 0, NativeOps.ALL_AXES, 0, state.result, scalar.info));
    } finally {
      state.guard.release(x, y, scalar);
    }
    return Double.longBitsToDouble(state.fetchResult());
  }

  /** Summed directly, since the square of a root would not be exact for whole numbers. */
  static double squared(INDArray x, INDArray other) {
    INDArray y = matched(x, other);
    try (INDArray terms = Elementwise.copy(x, DataType.DOUBLE, NativeOps.ORDER_KEEP)) {
      Elementwise.pairwise(Ops.SQUARED_DIFFERENCE, terms, y, terms);
      return terms.sumNumber().doubleValue();
    }
  }

  static INDArray along(int op, INDArray x, INDArray other, int[] dimensions) {
    int count = Reduction.axisCount(dimensions);
    INDArray y = count == NativeOps.ALL_AXES ? matched(x, other) : other;
    long xInfo = Errors.required(x, "the array").layout.info;
    long yInfo = Errors.required(y, "the other array").layout.info;
    ThreadState state = ThreadState.current();
    long axes = state.scratch.axes(dimensions);
    INDArray z = INDArray.inferred(state, NativeOps.inferReduce3(
        state.context, op, xInfo, yInfo, axes, count, 0, state.scratch.info()));
    state.guard.run(x, y, z, () -> NativeOps.execReduce3(state.context, op, x.address, xInfo,
        y.address, yInfo, axes, count, 0, z.address, z.layout.info));
    return z;
  }

  /** From each of x's tensors along the dimensions to each of y's. */
  static INDArray allPairs(int op, INDArray x, INDArray y, int[] dimensions) {
    boolean none = Errors.required(dimensions, "the list of dimensions").length == 0;
    int[] spanned = none ? new int[] {-1} : dimensions.clone();
    long[] xTensor = sizes(Errors.required(x, "the array"), spanned);
    long[] yTensor = sizes(Errors.required(y, "the other array"), spanned);
    if (!Arrays.equals(xTensor, yTensor)) {
      throw new IllegalArgumentException("shapes " + x.layout + " and " + y.layout
          + " differ along dimensions " + Arrays.toString(spanned));
    }
    ThreadState state = ThreadState.current();
    try (INDArray a = asRows(x, spanned); INDArray b = asRows(y, spanned)) {
      INDArray z = INDArray.inferred(state, NativeOps.inferAllPairs(
          state.context, op, a.layout.info, b.layout.info, state.scratch.info()));
      state.guard.run(a, b, z, () -> NativeOps.execAllPairs(state.context, op, a.address,
          a.layout.info, b.address, b.layout.info, z.address, z.layout.info));
      return z;
    }
  }

  // Broadcasting a row against a column would quietly measure something else.
  private static INDArray matched(INDArray x, INDArray y) {
    INDArray fitted = Errors.required(x, "the array").fitted(y);
    if (!x.equalShapes(fitted)) {
      throw new IllegalArgumentException("shapes " + x.layout + " and " + y.layout + " differ");
    }
    return fitted;
  }

  private static long[] sizes(INDArray x, int[] dimensions) {
    return Arrays.stream(dimensions).mapToLong(x::size).toArray();
  }

  /** A new view, or else a copy, with one tensor in each row. */
  private static INDArray asRows(INDArray x, int[] dimensions) {
    boolean[] spanned = Indexing.keptAxes(x.layout, dimensions);
    IntStream others = IntStream.range(0, spanned.length).filter(axis -> !spanned[axis]);
    long length = Arrays.stream(sizes(x, dimensions)).reduce(1, (a, b) -> a * b);
    return x.permute(IntStream.concat(others, Arrays.stream(dimensions)).toArray())
        .reshape(Indexing.tensorCount(x.layout, spanned), length);
  }
}
