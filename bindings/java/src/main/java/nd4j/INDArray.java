package nd4j;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Arrays;

/**
 * An n-dimensional array off the heap, made by {@link Nd4j}.
 *
 * <p>Its memory is freed by {@link #close}, at the end of its workspace's scope, or by the
 * collector. After that the array and its views throw {@link IllegalStateException}. Any thread may
 * use or close an array; ordering writes against other uses is the caller's job.
 */
public final class INDArray extends ArrayStatistics implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;
  private static final double EPS = 1e-5;

  INDArray(Storage storage, long generation, long address, Layout layout, boolean view) {
    super(storage, generation, address, layout, view);
  }

  static INDArray allocate(Layout layout) {
    return allocate(ThreadState.current(), layout);
  }

  /** An uninitialised array as the call which returned {@code status} described it. */
  static INDArray inferred(ThreadState state, int status) {
    return allocate(state, Layout.written(state.scratch, status));
  }

  /** An uninitialised array with a contiguous layout. */
  static INDArray allocate(ThreadState state, Layout layout) {
    Storage storage = Storage.obtain(state, layout.end);
    INDArray array = new INDArray(storage, storage.generation, storage.address, layout, false);
    if (storage.home != null) {
      storage.home.attach(array);
    }
    return array;
  }

  /**
   * Frees the memory, once the calls that other threads are making on it have returned. Closing a
   * view ends that view alone. Closing again does nothing.
   */
  @Override
  public void close() {
    if (isView()) {
      generation = 0;
    } else {
      storage.close(generation);
    }
  }

  /** Whether {@link #close} would free memory: this is open, and no view. */
  public boolean closeable() {
    return !isView() && !hasEnded();
  }

  /** Whether this array can no longer be used. */
  public boolean wasClosed() {
    return hasEnded();
  }

  /** Whether the memory belongs to a workspace. */
  public boolean isAttached() {
    return storage.home != null;
  }

  /** A copy outside all workspaces, or this very array if it is in none. */
  public INDArray detach() {
    checkOpen();
    if (!isAttached()) {
      return this;
    }
    MemoryWorkspace outside = Nd4j.getWorkspaceManager().scopeOutOfWorkspaces();
    try (outside) {
      return Elementwise.copy(this, dataType(), NativeOps.ORDER_KEEP);
    }
  }

  /**
   * Whether shape and type are the same, and the elements too. Floats may differ by {@code eps}
   * times the greatest of 1 and their magnitudes. NaN differs from NaN.
   */
  public boolean equalsWithEps(Object other, double eps) {
    checkOpen();
    return other == this || other instanceof INDArray array && equalShapes(array)
        && dataType() == array.dataType() && equalWithin(this, array, eps);
  }

  /** Whether the shapes are the same. */
  public boolean equalShapes(INDArray other) {
    return Arrays.equals(layout.shape, Errors.required(other, "the other array").layout.shape);
  }

  /** As {@link #equalsWithEps} with 1e-5. */
  @Override
  public boolean equals(Object other) {
    return equalsWithEps(other, EPS);
  }

  /** Of the shape and the type alone, since equal arrays need not have the same elements. */
  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(layout.shape) + dataType().number;
  }

  /** The elements in nested brackets. Past 1,000 of them, only the edges. */
  @Override
  public String toString() {
    return hasEnded() ? "<closed " + dataType() + " array " + layout + ">" : Printer.print(this);
  }

  private static boolean equalWithin(INDArray x, INDArray y, double eps) {
    try (INDArray close = x.eq(y)) {
      boolean same = close.all();
      if (same || !x.dataType().isFPType()) {
        return same;
      }
      try (INDArray a = Elementwise.copy(x, DataType.DOUBLE, NativeOps.ORDER_KEEP);
          INDArray b = Elementwise.copy(y, DataType.DOUBLE, NativeOps.ORDER_KEEP);
          INDArray error = a.sub(b)) {
        Transforms.max(Transforms.abs(a, false), Transforms.abs(b, false), false);
        // An infinity gives NaN here, so it is close to nothing but itself.
        Transforms.abs(error, false).divi(Transforms.max(a, 1, false));
        try (INDArray within = error.lte(eps)) {
          return Elementwise.pairwise(Ops.OR, close, within, close).all();
        }
      }
    }
  }

  private Object writeReplace() {
    checkOpen();
    return new SerializedArray(this);
  }

  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("an array comes only in the form that it writes");
  }
}
