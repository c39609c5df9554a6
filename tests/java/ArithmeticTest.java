package nd4j;

import static nd4j.Samples.assertHolds;
import static nd4j.Samples.assertRefused;
import static nd4j.Samples.layouts;
import static nd4j.Samples.shape;
import static nd4j.Samples.table;
import static nd4j.Samples.values;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArithmeticTest {
  private static final double[] X = values(1, 12);
  private static final double[] Y = values(2, 12);
  private static final Map<String, DoubleBinaryOperator> FORMULAS = Map.of(
      "add", (x, y) -> x + y, "sub", (x, y) -> x - y, "mul", (x, y) -> x * y,
      "div", (x, y) -> x / y, "rsub", (x, y) -> y - x, "rdiv", (x, y) -> y / x);

  static Set<String> ops() {
    return FORMULAS.keySet();
  }

  private static INDArray call(INDArray x, String method, Object... arguments) throws Exception {
    Class<?>[] types = Arrays.stream(arguments)
        .map(a -> a instanceof Number ? Number.class : INDArray.class).toArray(Class<?>[]::new);
    return (INDArray) INDArray.class.getMethod(method, types).invoke(x, arguments);
  }

  private static double[] expected(String op, DataType type, IntToDoubleFunction other) {
    return table(12, i -> {
      double exact = FORMULAS.get(op).applyAsDouble(X[i], other.applyAsDouble(i));
      return type == DataType.INT ? (int) exact : (float) exact;
    });
  }

  @ParameterizedTest
  @MethodSource("ops")
  void everyFormAgreesWithJavaOnEveryLayout(String op) throws Exception {
    for (DataType type : List.of(DataType.FLOAT, DataType.INT)) {
      List<Object> others = new ArrayList<>(layouts(type, Y, 3, 4));
      others.add(-4);
      for (Object other : others) {
        double[] wanted = expected(op, type, i -> other instanceof Number ? -4 : Y[i]);
        for (INDArray x : layouts(type, X, 3, 4)) {
          INDArray fresh = call(x, op, other);
          assertEquals(type, fresh.dataType());
          assertHolds(fresh, shape(3, 4), wanted);
          for (String method : List.of(op, op + "i")) {
            INDArray result = Nd4j.create(type, shape(3, 4), 'f');
            assertSame(result, call(x, method, other, result));
            assertHolds(result, wanted);
          }
          assertHolds(x, X);
          assertSame(x, call(x, op + "i", other));
          assertHolds(x, wanted);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("ops")
  void rowAndColumnVectorsMayStandEitherWay(String op) throws Exception {
    for (int length : new int[] {3, 4}) {
      String suffix = length == 4 ? "RowVector" : "ColumnVector";
      double[] wanted = expected(op, DataType.FLOAT, i -> Y[length == 4 ? i % 4 : i / 4]);
      for (long[] shape : List.of(shape(length), shape(1, length), shape(length, 1))) {
        INDArray vector = layouts(DataType.FLOAT, Arrays.copyOf(Y, length), shape).get(2);
        INDArray x = layouts(DataType.FLOAT, X, 3, 4).get(2);
        assertHolds(call(x, op + suffix, vector), shape(3, 4), wanted);
        assertSame(x, call(x, op + "i" + suffix, vector));
        assertHolds(x, wanted);
      }
    }
  }

  @Test
  void vectorOfTheWrongLengthIsRefusedEvenIfItWouldBroadcast() {
    assertRefused("a vector of 4 elements", () -> Nd4j.ones(3, 4).addRowVector(Nd4j.ones(1)));
    assertRefused("needs a matrix", () -> Nd4j.ones(4).addiColumnVector(Nd4j.ones(4)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"eq", "neq", "lt", "lte", "gt", "gte"})
  void comparisonsGiveBools(String op) throws Exception {
    INDArray x = Nd4j.createFromArray(1, 2, 3, Float.NaN);
    double[] wanted = Map.of("eq", "0100", "neq", "1011", "lt", "1000", "lte", "1100", "gt", "0010",
        "gte", "0110").get(op).chars().mapToDouble(digit -> digit - '0').toArray();
    for (Object two : List.of(2, Nd4j.scalar(2L))) {
      assertEquals(DataType.BOOL, call(x, op, two).dataType());
      assertHolds(call(x, op, two), wanted);
    }
  }

  @Test
  void integerMeetingFloatTakesTheFloatsType() {
    INDArray longs = Nd4j.createFromArray(1L, 2L);
    assertEquals(DataType.FLOAT, longs.add(Nd4j.ones(2)).dataType());
    assertEquals(DataType.HALF, longs.mul(Nd4j.ones(DataType.HALF, 2)).dataType());
    assertEquals(DataType.FLOAT, longs.mul(0.5f).dataType());
    assertEquals(DataType.DOUBLE, longs.mul(0.5).dataType());
    assertEquals(DataType.LONG, longs.mul(3).dataType());
    assertEquals(DataType.FLOAT, Nd4j.ones(2).mul(0.5).dataType());
    assertEquals(DataType.HALF, Nd4j.ones(DataType.HALF, 2).mul(0.5f).dataType());
    assertHolds(longs.div(4.0), 0.25, 0.5);
  }

  @Test
  void integerDivisionIsExactPastWhatDoublesHold() {
    long[] x = {Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, -6};
    for (long divisor : new long[] {3, -3, -1}) {
      assertArrayEquals(Arrays.stream(x).map(value -> value / divisor).toArray(),
          Nd4j.createFromArray(x).div(divisor).toLongVector());
    }
    assertHolds(Nd4j.scalar(DataType.UINT64, 7).div(Nd4j.scalar(-2)), -3);
  }

  @Test
  void bigIntegersReachUint64AndBeyond() {
    BigInteger greatest = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
    assertEquals(greatest, Nd4j.scalar(DataType.UINT64, greatest).getNumber());
    assertHolds(Nd4j.ones(DataType.DOUBLE).mul(BigInteger.TWO.pow(80)), 0x1p80);
    assertRefused("out of range", () -> Nd4j.scalar(1L).add(BigInteger.TWO.pow(80)));
  }

  @Test
  void transformsAgreeWithMath() throws Exception {
    Map<String, DoubleUnaryOperator> formulas = new HashMap<>(Map.of("abs", Math::abs,
        "neg", v -> -v, "sign", Math::signum, "sqrt", Math::sqrt, "exp", Math::exp,
        "log", Math::log, "sin", Math::sin, "cos", Math::cos, "tanh", Math::tanh));
    formulas.putAll(Map.of("sigmoid", v -> 1 / (1 + Math.exp(-v)), "floor", Math::floor,
        "ceil", Math::ceil, "round", Math::rint, "relu", v -> Math.max(v, 0)));
    double[] input = table(12, i -> X[i] / 4);
    for (String name : formulas.keySet()) {
      double[] wanted = Arrays.stream(input).map(formulas.get(name)).toArray();
      INDArray x = layouts(DataType.DOUBLE, input, 3, 4).get(2);
      Object fresh = Transforms.class.getMethod(name, INDArray.class).invoke(null, x);
      assertArrayEquals(wanted, ((INDArray) fresh).toDoubleVector(), 1e-13, name);
      assertHolds(x, input);
      Transforms.class.getMethod(name, INDArray.class, boolean.class).invoke(null, x, false);
      assertArrayEquals(wanted, x.toDoubleVector(), 1e-13, name);
    }
  }

  @Test
  void transformsOfTwoOperands() {
    INDArray x = Nd4j.createFromArray(-7, 0, 7);
    INDArray y = Nd4j.createFromArray(2, 3, 0);
    assertHolds(Transforms.pow(x, 2), 49, 0, 49);
    assertHolds(Transforms.pow(x, y), 49, 0, 1);
    assertHolds(Transforms.max(x, y), 2, 3, 7);
    assertHolds(Transforms.min(x, 1), -7, 0, 1);
    assertHolds(Transforms.floorDiv(x, 2), -4, 0, 3);
    assertHolds(Transforms.floorMod(x, y), 1, 0, 0);
    assertHolds(Transforms.and(x, y), 1, 0, 0);
    assertHolds(Transforms.or(x, y), 1, 1, 1);
    assertHolds(Transforms.xor(x, y), 0, 1, 1);
    assertHolds(Transforms.not(x), 0, 1, 0);
    assertHolds(Nd4j.select(y, x, Nd4j.scalar(5)), -7, 0, 5);
    assertHolds(x.neg(), 7, 0, -7);
    assertHolds(x.negi(), 7, 0, -7);
    assertHolds(x, 7, 0, -7);
    INDArray special = Nd4j.createFromArray(1, Double.NaN, Double.NEGATIVE_INFINITY);
    assertHolds(special.isNaN(), 0, 1, 0);
    assertHolds(special.isInfinite(), 0, 0, 1);
  }

  @Test
  void refusedCallNamesTheCauseAndLeavesTheResultAlone() {
    INDArray result = Nd4j.createFromArray(7, 8, 9);
    assertRefused("(4,)", () -> result.add(Nd4j.ones(DataType.INT, 4), result));
    assertRefused("int32", () -> result.muli(0.5));
    assertRefused("result array is null", () -> result.add(1, null));
    assertHolds(result, 7, 8, 9);
  }

  @Test
  void equalsHasATolerance() {
    INDArray x = Nd4j.createFromArray(0, 1e9, Double.POSITIVE_INFINITY);
    INDArray near = Nd4j.createFromArray(9e-6, 1e9 + 9e3, Double.POSITIVE_INFINITY);
    assertEquals(x, near);
    assertEquals(x.hashCode(), near.hashCode());
    assertFalse(x.equalsWithEps(near, 1e-6));
    assertNotEquals(x, x.dup().putScalar(0, 2e-5));
    assertNotEquals(x, x.dup().putScalar(2, 1e308));
    assertNotEquals(x, x.dup().putScalar(2, Double.NEGATIVE_INFINITY));
    assertNotEquals(x, x.reshape(1, 3));
    assertNotEquals(x, x.castTo(DataType.FLOAT));
    assertNotEquals(x, "x");
    assertNotEquals(Nd4j.scalar(Double.NaN), Nd4j.scalar(Double.NaN));
    assertNotEquals(Nd4j.scalar(1_000_000_000), Nd4j.scalar(1_000_000_001));
    assertEquals(Nd4j.zeros(0, 2), Nd4j.zeros(0, 2));
  }
}
