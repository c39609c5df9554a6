package nd4j;

/** Runs ops that are given as objects. From {@link Nd4j#getExecutioner}. */
public final class OpExecutioner {
  static final OpExecutioner INSTANCE = new OpExecutioner();

  private OpExecutioner() {}

  /** Runs an op, on the thread's generator if it draws. Returns the array that it wrote. */
  public INDArray exec(Op op) {
    if (Errors.required(op, "the op") instanceof RandomOp draw) {
      return exec(draw, Random.OF_THREAD);
    }
    ThreadState state = ThreadState.current();
    long parameters = state.scratch.scalars(op.parameters);
    return Elementwise.transform(state, op.number, op.input, parameters, op.parameters.length,
        op.output);
  }

  /** Runs an op on a generator. Returns the array that it wrote. */
  public INDArray exec(RandomOp op, Random random) {
    INDArray x = Errors.required(op, "the op").input;
    INDArray z = op.output;
    long generator = Errors.required(random, "the generator").handle;
    ThreadState state = ThreadState.current();
    long parameters = state.scratch.scalars(op.parameters);
    state.guard.hold(x == null ? z : x, z, z);
    try {
      Errors.check(NativeOps.execRandom(state.context, op.number, generator,
          x == null ? 0 : x.address, x == null ? 0 : x.layout.info, parameters,
          op.parameters.length, z.target(), z.layout.info));
    } finally {
      state.guard.release(x, z, random);
    }
    return z;
  }

  /**
   * Encodes the elements of a float gradient whose magnitude is the threshold or more, as an INT
   * vector. Each moves towards 0 by the threshold, so {@code gradient} keeps the residual.
   */
  public INDArray thresholdEncode(INDArray gradient, double threshold) {
    return thresholdEncode(gradient, threshold, null);
  }

  /** The same for at most the first {@code limit} of them in C order, or all if it is null. */
  public INDArray thresholdEncode(INDArray gradient, double threshold, Integer limit) {
    return Training.encode(gradient, threshold, limit == null ? Integer.MAX_VALUE : limit);
  }

  /** Adds what {@code thresholdEncode} sent to {@code target}, and returns that. */
  public INDArray thresholdDecode(INDArray encoded, INDArray target) {
    return Training.decode(encoded, target);
  }

  /** Returns once all of this thread's earlier calls have written their results. */
  public void commit() {
    Errors.check(NativeOps.commit(ThreadState.current().context));
  }
}
