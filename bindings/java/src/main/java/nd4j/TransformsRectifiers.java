package nd4j;

/**
 * The part of {@link Transforms} that has the activations that are straight on the right of 0.
 *
 * @hidden
 */
public abstract class TransformsRectifiers extends TransformsTrigonometry {
  TransformsRectifiers() {}

  private static final double LEAKY_ALPHA = 0.01;
  private static final double ELU_ALPHA = 1;

  /** The greater of each element and 0. */
  public static INDArray relu(INDArray x) {
    return relu(x, true);
  }

  /** As {@code relu(INDArray)}, in place unless {@code dup}. */
  public static INDArray relu(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.RELU, x, dup ? null : x);
  }

  /** The derivative of {@code relu} at each element. */
  public static INDArray reluDerivative(INDArray x) {
    return reluDerivative(x, true);
  }

  /** As {@code reluDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray reluDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.RELU_DERIVATIVE, x, dup ? null : x);
  }

  /** x above 0, and {@code alpha*x} elsewhere. */
  public static INDArray leakyRelu(INDArray x, double alpha) {
    return leakyRelu(x, alpha, true);
  }

  /** As {@code leakyRelu(INDArray, double)}, in place unless {@code dup}. */
  public static INDArray leakyRelu(INDArray x, double alpha, boolean dup) {
    return Elementwise.transform(Ops.LEAKY_RELU, x, alpha, dup ? null : x);
  }

  /** As {@code leakyRelu(INDArray, double)}, with an alpha of 0.01. */
  public static INDArray leakyRelu(INDArray x) {
    return leakyRelu(x, true);
  }

  /** As {@code leakyRelu(INDArray)}, in place unless {@code dup}. */
  public static INDArray leakyRelu(INDArray x, boolean dup) {
    return leakyRelu(x, LEAKY_ALPHA, dup);
  }

  /** The derivative of {@code leakyRelu} at each element. */
  public static INDArray leakyReluDerivative(INDArray x, double alpha) {
    return leakyReluDerivative(x, alpha, true);
  }

  /** As {@code leakyReluDerivative(INDArray, double)}, in place unless {@code dup}. */
  public static INDArray leakyReluDerivative(INDArray x, double alpha, boolean dup) {
    return Elementwise.transform(Ops.LEAKY_RELU_DERIVATIVE, x, alpha, dup ? null : x);
  }

  /** As {@code leakyReluDerivative(INDArray, double)}, with an alpha of 0.01. */
  public static INDArray leakyReluDerivative(INDArray x) {
    return leakyReluDerivative(x, true);
  }

  /** As {@code leakyReluDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray leakyReluDerivative(INDArray x, boolean dup) {
    return leakyReluDerivative(x, LEAKY_ALPHA, dup);
  }

  /** x above 0, and {@code alpha*(exp(x) - 1)} elsewhere. */
  public static INDArray elu(INDArray x, double alpha) {
    return elu(x, alpha, true);
  }

  /** As {@code elu(INDArray, double)}, in place unless {@code dup}. */
  public static INDArray elu(INDArray x, double alpha, boolean dup) {
    return Elementwise.transform(Ops.ELU, x, alpha, dup ? null : x);
  }

  /** As {@code elu(INDArray, double)}, with an alpha of 1. */
  public static INDArray elu(INDArray x) {
    return elu(x, true);
  }

  /** As {@code elu(INDArray)}, in place unless {@code dup}. */
  public static INDArray elu(INDArray x, boolean dup) {
    return elu(x, ELU_ALPHA, dup);
  }

  /** The derivative of {@code elu} at each element. */
  public static INDArray eluDerivative(INDArray x, double alpha) {
    return eluDerivative(x, alpha, true);
  }

  /** As {@code eluDerivative(INDArray, double)}, in place unless {@code dup}. */
  public static INDArray eluDerivative(INDArray x, double alpha, boolean dup) {
    return Elementwise.transform(Ops.ELU_DERIVATIVE, x, alpha, dup ? null : x);
  }

  /** As {@code eluDerivative(INDArray, double)}, with an alpha of 1. */
  public static INDArray eluDerivative(INDArray x) {
    return eluDerivative(x, true);
  }

  /** As {@code eluDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray eluDerivative(INDArray x, boolean dup) {
    return eluDerivative(x, ELU_ALPHA, dup);
  }

  /** {@code elu}, scaled to keep a mean of 0 and a variance of 1. */
  public static INDArray selu(INDArray x) {
    return selu(x, true);
  }

  /** As {@code selu(INDArray)}, in place unless {@code dup}. */
  public static INDArray selu(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SELU, x, dup ? null : x);
  }

  /** The derivative of {@code selu} at each element. */
  public static INDArray seluDerivative(INDArray x) {
    return seluDerivative(x, true);
  }

  /** As {@code seluDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray seluDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SELU_DERIVATIVE, x, dup ? null : x);
  }
}
