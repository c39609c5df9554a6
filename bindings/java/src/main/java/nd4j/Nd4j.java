package nd4j;

// The methods are inherited from one class for each job. Those are public, since reflection refuses
// a static method of a class that is not, and hidden, so that the Javadoc shows their methods here.
/** Makes arrays, and leads to the rest of the library. An order is {@code 'c'} or {@code 'f'}. */
public final class Nd4j extends Nd4jTraining {
  private Nd4j() {}

  /** What runs dropouts and distributions. */
  public static OpExecutioner getExecutioner() {
    return OpExecutioner.INSTANCE;
  }

  /** As {@code getExecutioner().exec(op)}. */
  public static INDArray exec(Op op) {
    return getExecutioner().exec(op);
  }

  /** The count and the cap of off-heap memory. */
  public static MemoryManager getMemoryManager() {
    return MemoryManager.INSTANCE;
  }

  /** What opens workspaces. */
  public static MemoryWorkspaceManager getWorkspaceManager() {
    return MemoryWorkspaceManager.INSTANCE;
  }

  /** Opens a scope in which this thread's ops are queued and fused. Scopes nest. */
  public static Grid grid() {
    return new Grid(ThreadState.current());
  }

  /** How many threads a large op uses on the CPU. */
  public static int getNumThreads() {
    return NativeOps.getNumThreads();
  }

  /** Sets {@link #getNumThreads} for the process. 0 restores the default. */
  public static void setNumThreads(int count) {
    Errors.check(NativeOps.setNumThreads(count));
  }
}
