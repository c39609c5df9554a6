package nd4j;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One thread's host memory for the arguments that the library takes by pointer. Each kind of
 * argument has a place of its own. A method that writes one returns its address.
 */
final class Scratch {
  private static final int SCALAR_BYTES = 24;
  private static final int ONE_OPTION_BYTES = 8;
  private static final int REDUCE_OPTIONS_BYTES = 24;
  private static final int CORRECTION = 16;

  private static final int OUTPUTS = 0;
  private static final int SCALARS = OUTPUTS + 2 * Long.BYTES;
  private static final int OPTIONS = SCALARS + 3 * SCALAR_BYTES;
  private static final int AXES = OPTIONS + REDUCE_OPTIONS_BYTES;
  private static final int SHAPE = AXES + NativeOps.MAX_RANK * Integer.BYTES;
  private static final int STRIDES = SHAPE + NativeOps.MAX_RANK * Long.BYTES;
  private static final int INFO = STRIDES + NativeOps.MAX_RANK * Long.BYTES;
  private static final int UNREAD_INFO = INFO + NativeOps.MAX_SHAPE_INFO_LENGTH * Long.BYTES;
  private static final int END = UNREAD_INFO + NativeOps.MAX_SHAPE_INFO_LENGTH * Long.BYTES;

  private final ByteBuffer memory = direct(END);
  private final long address = Bridge.address(memory);

  /** Zeroed host memory that lives as long as the buffer is reachable. */
  static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** Where a call may write a value of up to 8 bytes. There are two slots. */
  long output(int slot) {
    return address + OUTPUTS + slot * Long.BYTES;
  }

  long outputLong(int slot) {
    return memory.getLong(OUTPUTS + slot * Long.BYTES);
  }

  int outputInt(int slot) {
    return memory.getInt(OUTPUTS + slot * Long.BYTES);
  }

  /** Where a call may write a shapeInfo. */
  long info() {
    return address + INFO;
  }

  /** Where a call may write a second shapeInfo, which nothing reads. */
  long unreadInfo() {
    return address + UNREAD_INFO;
  }

  long infoWord(int index) {
    return memory.getLong(INFO + index * Long.BYTES);
  }

  long shape(long[] shape) {
    return extents(SHAPE, Errors.required(shape, "the shape"));
  }

  long strides(long[] strides) {
    return extents(STRIDES, strides);
  }

  long axes(int[] axes) {
    checkRank(axes.length);
    for (int i = 0; i < axes.length; i++) {
      memory.putInt(AXES + i * Integer.BYTES, axes[i]);
    }
    return address + AXES;
  }

  /** Any struct of options that has its size and one int. */
  long options(int value) {
    memory.putInt(OPTIONS, ONE_OPTION_BYTES).putInt(OPTIONS + Integer.BYTES, value);
    return address + OPTIONS;
  }

  long reduceOptions(boolean keepDims, double correction) {
    memory.putInt(OPTIONS, REDUCE_OPTIONS_BYTES).putInt(OPTIONS + Integer.BYTES, keepDims ? 1 : 0)
        .putDouble(OPTIONS + CORRECTION, correction);
    return address + OPTIONS;
  }

  /** A list of up to three weak scalars. */
  long scalars(Number... values) {
    for (int slot = 0; slot < values.length; slot++) {
      scalar(slot, values[slot]);
    }
    return address + SCALARS;
  }

  /** A weak scalar. The three slots lie in a row, so they also make a list. */
  long scalar(int slot, double value) {
    return scalar(slot, NativeOps.SCALAR_FLOAT, 0, Double.doubleToRawLongBits(value));
  }

  long scalar(int slot, long value) {
    return scalar(slot, NativeOps.SCALAR_INT, 0, value);
  }

  long scalar(int slot, Number value) {
    if (value instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
      return big.signum() > 0 && big.bitLength() == Long.SIZE
          ? scalar(slot, NativeOps.SCALAR_UINT, 0, big.longValue())
          : scalar(slot, NativeOps.SCALAR_HUGE_INT, 0, Double.doubleToLongBits(big.doubleValue()));
    }
    return isInteger(value)
        ? scalar(slot, value.longValue())
        : scalar(slot, Errors.required(value, "the number").doubleValue());
  }

  private long scalar(int slot, int kind, int dtype, long bits) {
    int at = SCALARS + slot * SCALAR_BYTES;
    memory.putInt(at, kind).putInt(at + Integer.BYTES, dtype).putLong(at + Long.BYTES, bits);
    return address + at;
  }

  /** A scalar that promotes as a float32 array would. */
  long typedScalar(int slot, float value) {
    return scalar(slot, NativeOps.SCALAR_FLOAT, NativeOps.FLOAT32, Double.doubleToLongBits(value));
  }

  /** The kind and the dtype of the scalar in a slot, as one value. */
  long scalarType(int slot) {
    return memory.getLong(SCALARS + slot * SCALAR_BYTES);
  }

  static boolean isInteger(Number value) {
    return value instanceof Integer || value instanceof Long || value instanceof Short
        || value instanceof Byte || value instanceof BigInteger;
  }

  private long extents(int at, long[] values) {
    checkRank(values.length);
    for (int i = 0; i < values.length; i++) {
      memory.putLong(at + i * Long.BYTES, values[i]);
    }
    return address + at;
  }

  static void checkRank(int rank) {
    if (rank > NativeOps.MAX_RANK) {
      throw new IllegalArgumentException(
          rank + " dimensions are more than an array can have, which is " + NativeOps.MAX_RANK);
    }
  }
}
