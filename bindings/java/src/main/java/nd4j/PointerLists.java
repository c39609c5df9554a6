package nd4j;

import java.nio.LongBuffer;

/** One thread's host memory for the lists of pointers, or of indices, that a call takes. */
final class PointerLists {
  /** As many as a direct buffer has room for. */
  static final int MOST = Integer.MAX_VALUE / Long.BYTES;

  private static final int MOST_KEPT = 1 << 17;

  private LongBuffer kept = LongBuffer.allocate(0);

  /** Room for {@code count} entries, at least 1 and at most {@link #MOST}. */
  LongBuffer room(int count) {
    if (count <= kept.capacity()) {
      return kept;
    }
    if (count > MOST_KEPT) {
      return Scratch.direct(count * Long.BYTES).asLongBuffer();
    }
    kept = Scratch.direct(Math.min(2 * count, MOST_KEPT) * Long.BYTES).asLongBuffer();
    return kept;
  }
}
