package nd4j;

/** Fills a float array with exponential draws. */
public final class ExponentialDistribution extends RandomOp {
  /** The draws have this mean, which is 1 over their rate. */
  public ExponentialDistribution(INDArray z, double mean) {
    super(Ops.EXPONENTIAL, null, z, mean);
  }
}
