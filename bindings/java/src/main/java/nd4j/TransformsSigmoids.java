package nd4j;

/**
 * The part of {@link Transforms} that has the S-shaped activations, and those made from them.
 *
 * @hidden
 */
public abstract class TransformsSigmoids extends TransformsRectifiers {
  TransformsSigmoids() {}

  /** The logistic function of each element. */
  public static INDArray sigmoid(INDArray x) {
    return sigmoid(x, true);
  }

  /** As {@code sigmoid(INDArray)}, in place unless {@code dup}. */
  public static INDArray sigmoid(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SIGMOID, x, dup ? null : x);
  }

  /** {@code 0.2*x + 0.5}, clipped to [0, 1]. */
  public static INDArray hardSigmoid(INDArray x) {
    return hardSigmoid(x, true);
  }

  /** As {@code hardSigmoid(INDArray)}, in place unless {@code dup}. */
  public static INDArray hardSigmoid(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.HARD_SIGMOID, x, dup ? null : x);
  }

  /** The derivative of {@code hardSigmoid} at each element. */
  public static INDArray hardSigmoidDerivative(INDArray x) {
    return hardSigmoidDerivative(x, true);
  }

  /** As {@code hardSigmoidDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray hardSigmoidDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.HARD_SIGMOID_DERIVATIVE, x, dup ? null : x);
  }

  /** Each element clipped to [-1, 1]. */
  public static INDArray hardTanh(INDArray x) {
    return hardTanh(x, true);
  }

  /** As {@code hardTanh(INDArray)}, in place unless {@code dup}. */
  public static INDArray hardTanh(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.HARD_TANH, x, dup ? null : x);
  }

  /** The derivative of {@code hardTanh} at each element. */
  public static INDArray hardTanhDerivative(INDArray x) {
    return hardTanhDerivative(x, true);
  }

  /** As {@code hardTanhDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray hardTanhDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.HARD_TANH_DERIVATIVE, x, dup ? null : x);
  }

  /** {@code x / (1 + |x|)}. */
  public static INDArray softsign(INDArray x) {
    return softsign(x, true);
  }

  /** As {@code softsign(INDArray)}, in place unless {@code dup}. */
  public static INDArray softsign(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SOFTSIGN, x, dup ? null : x);
  }

  /** The derivative of {@code softsign} at each element. */
  public static INDArray softsignDerivative(INDArray x) {
    return softsignDerivative(x, true);
  }

  /** As {@code softsignDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray softsignDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SOFTSIGN_DERIVATIVE, x, dup ? null : x);
  }

  /** {@code log(1 + exp(x))}, without overflow. */
  public static INDArray softPlus(INDArray x) {
    return softPlus(x, true);
  }

  /** As {@code softPlus(INDArray)}, in place unless {@code dup}. */
  public static INDArray softPlus(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SOFTPLUS, x, dup ? null : x);
  }

  /** The derivative of {@code softPlus} at each element. */
  public static INDArray softPlusDerivative(INDArray x) {
    return softPlusDerivative(x, true);
  }

  /** As {@code softPlusDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray softPlusDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SOFTPLUS_DERIVATIVE, x, dup ? null : x);
  }

  /** {@code x * sigmoid(x)}. */
  public static INDArray swish(INDArray x) {
    return swish(x, true);
  }

  /** As {@code swish(INDArray)}, in place unless {@code dup}. */
  public static INDArray swish(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SWISH, x, dup ? null : x);
  }

  /** The derivative of {@code swish} at each element. */
  public static INDArray swishDerivative(INDArray x) {
    return swishDerivative(x, true);
  }

  /** As {@code swishDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray swishDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.SWISH_DERIVATIVE, x, dup ? null : x);
  }

  /** x times the probability that a standard normal is below it, with no approximation. */
  public static INDArray gelu(INDArray x) {
    return gelu(x, true);
  }

  /** As {@code gelu(INDArray)}, in place unless {@code dup}. */
  public static INDArray gelu(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.GELU, x, dup ? null : x);
  }

  /** The derivative of {@code gelu} at each element. */
  public static INDArray geluDerivative(INDArray x) {
    return geluDerivative(x, true);
  }

  /** As {@code geluDerivative(INDArray)}, in place unless {@code dup}. */
  public static INDArray geluDerivative(INDArray x, boolean dup) {
    return Elementwise.transform(Ops.GELU_DERIVATIVE, x, dup ? null : x);
  }
}
