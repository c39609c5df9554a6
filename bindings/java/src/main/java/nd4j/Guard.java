package nd4j;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/**
 * Keeps the operands of one thread's native call from being freed, with one fence for the call and
 * no write to memory that other threads use.
 *
 * <p>The caller announces its operands and then checks that they are open. A closing thread ends
 * the generation and then looks for announcements. So either the call throws, or the closer sees
 * it and waits. Holds do not nest, and nothing may be closed inside one.
 */
final class Guard {
  private static final long EVERYTHING = -1;
  private static final long WAIT_NANOS = 50_000;
  private static final AtomicInteger LAST_ID = new AtomicInteger(Storage.SHARED);
  private static final VarHandle CALL;

  static {
    try {
      CALL = MethodHandles.lookup().findVarHandle(Guard.class, "call", long.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Never {@link Storage#SHARED}, since it is odd. */
  final int id = LAST_ID.addAndGet(2) | 1;

  // Odd during a call, and different for every call.
  private long call;
  // Addresses, because storing a reference would cost a barrier of the collector's.
  private long first;
  private long second;
  private long third;

  /** Starts a call. Unless this throws, {@link #release} must follow in a finally block. */
  void hold(Lease a, Lease b, Lease c) {
    use(a.storage);
    use(b.storage);
    use(c.storage);
    first = a.storage.address;
    second = b.storage.address;
    third = c.storage.address;
    CALL.setVolatile(this, (call + 2) | 1);
    if (a.hasEnded() || b.hasEnded() || c.hasEnded()) {
      release(a, b, c);
      a.checkOpen();
      b.checkOpen();
      c.checkOpen();
    }
  }

  void hold(Lease a) {
    hold(a, a, a);
  }

  /** Makes a native call with its operands held, and throws if its status is a failure. */
  void run(Lease a, Lease b, Lease c, IntSupplier nativeCall) {
    hold(a, b, c);
    try {
      Errors.check(nativeCall.getAsInt());
    } finally {
      release(a, b, c);
    }
  }

  /** Starts a call with any number of operands, each of which must then pass {@link #admit}. */
  void holdMany() {
    first = EVERYTHING;
    CALL.setVolatile(this, (call + 2) | 1);
  }

  void admit(Lease lease) {
    use(lease.storage);
    lease.checkOpen();
  }

  /** Ends the call. Until here the collector cannot find the arguments dead. */
  void release(Object a, Object b, Object c) {
    CALL.setRelease(this, call + 1);
    Reference.reachabilityFence(a);
    Reference.reachabilityFence(b);
    Reference.reachabilityFence(c);
  }

  void release(Object a) {
    release(a, a, a);
  }

  /** From another thread: returns once the call in progress, if it may use the storage, ends. */
  void awaitCallOn(Storage storage) {
    long seen = (long) CALL.getVolatile(this);
    long address = storage.address;
    if ((seen & 1) == 1
        && (first == EVERYTHING || first == address || second == address || third == address)) {
      while ((long) CALL.getVolatile(this) == seen) {
        LockSupport.parkNanos(WAIT_NANOS);
      }
    }
    // Addresses of a later call prove that the one seen has ended, and the free must come after.
    VarHandle.acquireFence();
  }

  // While one thread alone has used a storage, its close has no announcements to look for.
  private void use(Storage storage) {
    int user = storage.user;
    if (user != id && user != Storage.SHARED) {
      storage.user = Storage.SHARED;
    }
  }
}
