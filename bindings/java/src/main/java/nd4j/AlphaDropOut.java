package nd4j;

/** The dropout for {@code selu}, which keeps a mean of 0 and a variance of 1. */
public final class AlphaDropOut extends RandomOp {
  /** In place. {@code keep} is the probability of keeping an element. */
  public AlphaDropOut(INDArray x, double keep) {
    this(x, x, keep);
  }

  /** From x into z. */
  public AlphaDropOut(INDArray x, INDArray z, double keep) {
    super(Ops.ALPHA_DROPOUT, Errors.required(x, "the array"), z, keep);
  }
}
