package nd4j;

/** An op with its operands, for {@link OpExecutioner}. It may be run any number of times. */
public abstract class Op {
  final int number;
  // Null for a distribution.
  final INDArray input;
  final INDArray output;
  final Number[] parameters;

  Op(int number, INDArray input, INDArray output, Number... parameters) {
    this.number = number;
    this.input = input;
    this.output = Errors.required(output, "the result array");
    this.parameters = parameters;
  }

  /** The array that the op writes. */
  public final INDArray z() {
    return output;
  }
}
