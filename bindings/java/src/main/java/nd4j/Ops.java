package nd4j;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The numbers of the ops, found by name once. */
final class Ops {
  static final int ADD = find("add");
  static final int SUBTRACT = find("subtract");
  static final int MULTIPLY = find("multiply");
  static final int DIVIDE = find("divide");
  static final int FLOOR_DIVIDE = find("floor_divide");
  static final int REMAINDER = find("remainder");
  static final int POW = find("pow");
  static final int MINIMUM = find("minimum");
  static final int MAXIMUM = find("maximum");
  static final int EQUAL = find("equal");
  static final int NOT_EQUAL = find("not_equal");
  static final int LESS = find("less");
  static final int LESS_EQUAL = find("less_equal");
  static final int GREATER = find("greater");
  static final int GREATER_EQUAL = find("greater_equal");
  static final int AND = find("logical_and");
  static final int OR = find("logical_or");
  static final int XOR = find("logical_xor");
  static final int TRUNCATE_DIVIDE = find("truncate_divide");
  static final int FMOD = find("fmod");
  static final int SQUARED_DIFFERENCE = find("squared_difference");
  static final int HYPOT = find("hypot");
  static final int ATAN2 = find("atan2");
  static final int LOGADDEXP = find("logaddexp");
  static final int COPYSIGN = find("copysign");
  static final int NEXTAFTER = find("nextafter");
  static final int BITWISE_AND = find("bitwise_and");
  static final int BITWISE_OR = find("bitwise_or");
  static final int BITWISE_XOR = find("bitwise_xor");
  static final int BITWISE_LEFT_SHIFT = find("bitwise_left_shift");
  static final int BITWISE_RIGHT_SHIFT = find("bitwise_right_shift");

  static final int NOT = find("logical_not");
  static final int NEGATIVE = find("negative");
  static final int ABS = find("abs");
  static final int SIGN = find("sign");
  static final int SQUARE = find("square");
  static final int SQRT = find("sqrt");
  static final int EXP = find("exp");
  static final int LOG = find("log");
  static final int SIN = find("sin");
  static final int COS = find("cos");
  static final int TANH = find("tanh");
  static final int SIGMOID = find("sigmoid");
  static final int FLOOR = find("floor");
  static final int CEIL = find("ceil");
  static final int ROUND = find("round");
  static final int IS_NAN = find("isnan");
  static final int IS_INF = find("isinf");
  static final int IS_FINITE = find("isfinite");
  static final int POSITIVE = find("positive");
  static final int RSQRT = find("rsqrt");
  static final int RECIPROCAL = find("reciprocal");
  static final int CUBE = find("cube");
  static final int TRUNC = find("trunc");
  static final int CLIP = find("clip");
  static final int EXPM1 = find("expm1");
  static final int LOG1P = find("log1p");
  static final int LOG2 = find("log2");
  static final int LOG10 = find("log10");
  static final int ERF = find("erf");
  static final int ERFC = find("erfc");
  static final int TAN = find("tan");
  static final int ASIN = find("asin");
  static final int ACOS = find("acos");
  static final int ATAN = find("atan");
  static final int SINH = find("sinh");
  static final int COSH = find("cosh");
  static final int ASINH = find("asinh");
  static final int ACOSH = find("acosh");
  static final int ATANH = find("atanh");
  static final int RELU = find("relu");
  static final int RELU_DERIVATIVE = find("relu_derivative");
  static final int LEAKY_RELU = find("leaky_relu");
  static final int LEAKY_RELU_DERIVATIVE = find("leaky_relu_derivative");
  static final int ELU = find("elu");
  static final int ELU_DERIVATIVE = find("elu_derivative");
  static final int SELU = find("selu");
  static final int SELU_DERIVATIVE = find("selu_derivative");
  static final int HARD_SIGMOID = find("hard_sigmoid");
  static final int HARD_SIGMOID_DERIVATIVE = find("hard_sigmoid_derivative");
  static final int HARD_TANH = find("hard_tanh");
  static final int HARD_TANH_DERIVATIVE = find("hard_tanh_derivative");
  static final int SOFTSIGN = find("softsign");
  static final int SOFTSIGN_DERIVATIVE = find("softsign_derivative");
  static final int SOFTPLUS = find("softplus");
  static final int SOFTPLUS_DERIVATIVE = find("softplus_derivative");
  static final int SWISH = find("swish");
  static final int SWISH_DERIVATIVE = find("swish_derivative");
  static final int GELU = find("gelu");
  static final int GELU_DERIVATIVE = find("gelu_derivative");
  static final int BITWISE_INVERT = find("bitwise_invert");
  static final int SIGNBIT = find("signbit");

  static final int SUM = find("sum");
  static final int PROD = find("prod");
  static final int MEAN = find("mean");
  static final int MIN = find("min");
  static final int MAX = find("max");
  static final int ANY = find("any");
  static final int ALL = find("all");
  static final int NORM1 = find("norm1");
  static final int NORM2 = find("norm2");
  static final int NORMMAX = find("normmax");
  static final int COUNT_NONZERO = find("count_nonzero");
  static final int VAR = find("var");
  static final int STD = find("std");
  static final int ARGMIN = find("argmin");
  static final int ARGMAX = find("argmax");
  static final int ARGAMAX = find("argamax");
  static final int CUMSUM = find("cumsum");
  static final int CUMPROD = find("cumprod");
  static final int SOFTMAX = find("softmax");
  static final int LOG_SOFTMAX = find("log_softmax");
  static final int LOGSUMEXP = find("logsumexp");

  static final int DOT = find("dot");
  static final int EUCLIDEAN_DISTANCE = find("euclidean_distance");
  static final int MANHATTAN_DISTANCE = find("manhattan_distance");
  static final int COSINE_SIMILARITY = find("cosine_similarity");
  static final int COSINE_DISTANCE = find("cosine_distance");
  static final int HAMMING_DISTANCE = find("hamming_distance");
  static final int JACCARD_DISTANCE = find("jaccard_distance");

  static final int SCATTER_ASSIGN = find("scatter_assign");
  static final int SCATTER_ADD = find("scatter_add");
  static final int SCATTER_MIN = find("scatter_min");
  static final int SCATTER_MAX = find("scatter_max");

  static final int UNIFORM = find("uniform");
  static final int NORMAL = find("normal");
  static final int TRUNCATED_NORMAL = find("truncated_normal");
  static final int LOG_NORMAL = find("log_normal");
  static final int EXPONENTIAL = find("exponential");
  static final int BERNOULLI = find("bernoulli");
  static final int BINOMIAL = find("binomial");
  static final int INTEGERS = find("integers");
  static final int DROPOUT = find("dropout");
  static final int INVERTED_DROPOUT = find("inverted_dropout");
  static final int ALPHA_DROPOUT = find("alpha_dropout");
  static final int LEGACY_INVERTED_DROPOUT = find("legacy_inverted_dropout");

  private Ops() {}

  private static int find(String name) {
    // The number comes first, and then the name with its zero byte.
    ByteBuffer memory = Scratch.direct(Integer.BYTES + name.length() + 1);
    memory.put(Integer.BYTES, name.getBytes(StandardCharsets.US_ASCII));
    long address = Bridge.address(memory);
    Errors.check(NativeOps.findOp(address + Integer.BYTES, address));
    int op = memory.getInt(0);
    Reference.reachabilityFence(memory);
    return op;
  }
}
