package nd4j;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import nd4j.INDArrayIndex.Kind;

/** Works out the part of an array that a list of indices selects. */
final class Indexing {
  private final Layout source;
  private final long[] shape;
  private final long[] strides;
  // By axis of the result: the positions to gather along it, or null.
  private final long[][] lists;
  private int rank;
  private int axis;
  private long offset;

  private Indexing(Layout source, INDArrayIndex[] indices) {
    this.source = source;
    int most = source.rank() + Errors.required(indices, "the list of indices").length;
    shape = new long[most];
    strides = new long[most];
    lists = new long[most][];
    for (INDArrayIndex index : indices) {
      apply(Errors.required(index, "an index"));
    }
    while (axis < source.rank()) {
      apply(NDArrayIndex.all());
    }
  }

  static INDArray get(INDArray x, INDArrayIndex[] indices) {
    Indexing selection = new Indexing(x.layout, indices);
    INDArray result = selection.of(x);
    for (int axis = 0; axis < selection.rank; axis++) {
      if (selection.lists[axis] != null) {
        try (INDArray whole = result) {
          result = Selection.pull(whole, axis, selection.lists[axis], null);
        }
      }
    }
    return result;
  }

  /** Has {@code writer} set every element of the selected part. Of repeats, the last one stays. */
  static void put(INDArray x, INDArrayIndex[] indices, Consumer<INDArray> writer) {
    Indexing selection = new Indexing(x.layout, indices);
    INDArray whole = selection.of(x);
    if (Arrays.stream(selection.lists).allMatch(Objects::isNull)) {
      writer.accept(whole);
      return;
    }
    long[] shape = whole.shape();
    Arrays.setAll(shape, i -> selection.lists[i] == null ? shape[i] : selection.lists[i].length);
    // The values may overlap x, or be refused, so all are read before any is written.
    try (INDArray staged = Nd4j.createUninitialized(x.dataType(), shape)) {
      writer.accept(staged);
      selection.scatter(staged, whole);
    }
  }

  static INDArray tensor(INDArray x, long index, int[] dimensions) {
    Layout layout = x.layout;
    boolean[] kept = keptAxes(layout, dimensions);
    long count = tensorCount(layout, kept);
    if (index < 0 || index >= count) {
      throw new IndexOutOfBoundsException("shape " + layout + " has " + count + " tensors along "
          + Arrays.toString(dimensions) + ", and so no tensor " + index);
    }
    INDArrayIndex[] indices = new INDArrayIndex[kept.length];
    long rest = index;
    for (int axis = kept.length - 1; axis >= 0; axis--) {
      indices[axis] =
          kept[axis] ? NDArrayIndex.all() : NDArrayIndex.point(rest % layout.shape[axis]);
      rest /= kept[axis] ? 1 : layout.shape[axis];
    }
    return get(x, indices);
  }

  static long tensorCount(Layout layout, boolean[] kept) {
    long count = 1;
    for (int axis = 0; axis < kept.length; axis++) {
      count *= kept[axis] ? 1 : layout.shape[axis];
    }
    return count;
  }

  static boolean[] keptAxes(Layout layout, int[] dimensions) {
    boolean[] kept = new boolean[layout.rank()];
    for (int dimension : Errors.required(dimensions, "the list of dimensions")) {
      if (kept[layout.axis(dimension)]) {
        throw new IllegalArgumentException(Arrays.toString(dimensions) + " repeats a dimension");
      }
      kept[layout.axis(dimension)] = true;
    }
    return kept;
  }

  /**
   * The axis that counts x's tensors along these dimensions, which must be all the others. It is 0
   * if there are none, and for rank 1, where the tensors are the elements.
   */
  static int axisAcross(INDArray x, int... dimensions) {
    Layout layout = Errors.required(x, "the array").layout;
    if (Errors.required(dimensions, "the list of dimensions").length == 0 || layout.rank() == 1) {
      return 0;
    }
    boolean[] kept = keptAxes(layout, dimensions);
    int[] others = IntStream.range(0, kept.length).filter(axis -> !kept[axis]).toArray();
    if (others.length != 1) {
      throw new IllegalArgumentException("the tensors must span all dimensions of shape " + layout
          + " but one, not " + Arrays.toString(dimensions));
    }
    return others[0];
  }

  // The listed axes go first, where their lists broadcast to every combination.
  private void scatter(INDArray values, INDArray target) {
    int[] listed = IntStream.range(0, rank).filter(i -> lists[i] != null).toArray();
    int[] order = IntStream.concat(
        Arrays.stream(listed), IntStream.range(0, rank).filter(i -> lists[i] == null)).toArray();
    INDArray[] indices = new INDArray[listed.length];
    try {
      for (int i = 0; i < listed.length; i++) {
        long[] alongOne = new long[listed.length];
        Arrays.fill(alongOne, 1);
        alongOne[i] = lists[listed[i]].length;
        indices[i] = JavaArrays.flat(lists[listed[i]], alongOne, 'c');
      }
      Selection.scatter(UpdateOp.ASSIGN, target.permute(order), values.permute(order), 0, indices);
    } finally {
      Arrays.stream(indices).filter(Objects::nonNull).forEach(INDArray::close);
    }
  }

  private INDArray of(INDArray x) {
    Layout layout =
        Layout.strided(source.type, Arrays.copyOf(shape, rank), Arrays.copyOf(strides, rank));
    return x.view(layout, offset);
  }

  private void apply(INDArrayIndex index) {
    if (index.kind == Kind.NEW_AXIS) {
      add(1, 1);
      return;
    }
    if (axis == source.rank()) {
      throw new IllegalArgumentException("there are too many indices for shape " + source);
    }
    if (index.kind == Kind.POINT) {
      offset += source.position(axis, index.values[0]) * source.strides[axis];
    } else if (index.kind == Kind.INTERVAL) {
      addInterval(index.values[0], index.values[1], index.values[2]);
    } else {
      if (index.kind == Kind.LIST) {
        lists[rank] = Arrays.stream(index.values).map(i -> source.position(axis, i)).toArray();
      }
      add(source.shape[axis], source.strides[axis]);
    }
    axis++;
  }

  private void addInterval(long begin, long step, long end) {
    long extent = source.shape[axis];
    boolean inside = step > 0
        ? 0 <= begin && begin <= end && end <= extent
        : -1 <= end && end <= begin && begin < extent;
    if (!inside) {
      throw new IndexOutOfBoundsException("the interval from " + begin + " by " + step + " to "
          + end + " does not lie in dimension " + axis + " of shape " + source);
    }
    long count = begin == end ? 0 : (end - begin - Long.signum(step)) / step + 1;
    offset += begin * source.strides[axis];
    // A step that is never taken may be too large for a stride.
    add(count, source.strides[axis] * (count > 1 ? step : 1));
  }

  private void add(long extent, long stride) {
    shape[rank] = extent;
    strides[rank++] = stride;
  }
}
