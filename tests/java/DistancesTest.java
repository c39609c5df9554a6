package nd4j;

import static nd4j.Samples.assertHolds;
import static nd4j.Samples.assertRefused;
import static nd4j.Samples.layouts;
import static nd4j.Samples.shape;
import static nd4j.Samples.table;
import static nd4j.Samples.values;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The distances, and the softmax family, along dimensions. */
class DistancesTest {
  private static final double[] X = Arrays.stream(values(1, 18)).map(Math::abs).toArray();
  private static final double[] Y = Arrays.stream(values(2, 24)).map(Math::abs).toArray();

  record Metric(String name, String all, ToDoubleBiFunction<double[], double[]> formula) {
    double of(int i, int j) {
      return formula.applyAsDouble(table(6, k -> X[6 * i + k]), table(6, k -> Y[6 * j + k]));
    }
  }

  private static double sum(double[] x, double[] y, DoubleBinaryOperator term) {
    return Arrays.stream(table(x.length, i -> term.applyAsDouble(x[i], y[i]))).sum();
  }

  private static double cosine(double[] x, double[] y) {
    DoubleBinaryOperator times = (a, b) -> a * b;
    return sum(x, y, times) / Math.sqrt(sum(x, x, times) * sum(y, y, times));
  }

  static List<Metric> metrics() {
    return List.of(
        new Metric("euclideanDistance", "allEuclideanDistances",
            (x, y) -> Math.sqrt(sum(x, y, (a, b) -> (a - b) * (a - b)))),
        new Metric("manhattanDistance", "allManhattanDistances",
            (x, y) -> sum(x, y, (a, b) -> Math.abs(a - b))),
        new Metric("cosineSim", "allCosineSimilarities", DistancesTest::cosine),
        new Metric("cosineDistance", "allCosineDistances", (x, y) -> 1 - cosine(x, y)),
        new Metric("hammingDistance", "allHammingDistances",
            (x, y) -> sum(x, y, (a, b) -> a == b ? 0 : 1) / x.length),
        new Metric("jaccardDistance", "allJaccardDistances",
            (x, y) -> 1 - sum(x, y, Math::min) / sum(x, y, Math::max)));
  }

  private static void assertNear(INDArray actual, long[] shape, double[] expected) {
    assertArrayEquals(shape, actual.shape());
    assertArrayEquals(expected, actual.toDoubleVector(), 1e-13);
  }

  private static INDArray call(String name, INDArray x, INDArray y, int... dimensions)
      throws Exception {
    return (INDArray) Transforms.class.getMethod(name, INDArray.class, INDArray.class, int[].class)
        .invoke(null, x, y, dimensions);
  }

  @ParameterizedTest
  @MethodSource("metrics")
  void agreesWithJavaOnEveryLayout(Metric metric) throws Exception {
    double[] pairs = table(12, at -> metric.of(at / 4, at % 4));
    INDArray y = Nd4j.create(Y, 4, 2, 3);
    for (INDArray x : layouts(DataType.DOUBLE, X, 3, 2, 3)) {
      assertNear(call(metric.name, x, y.slice(1), 1, -1), shape(3), table(3, i -> metric.of(i, 1)));
      assertNear(call(metric.all, x, y, 1, 2), shape(3, 4), pairs);
      INDArray rows = x.reshape(3, 6);
      assertNear(call(metric.all, rows, y.reshape(4, 6)), shape(3, 4), pairs);
      assertNear(call(metric.all, rows.transpose(), y.reshape(4, 6).transpose(), 0), shape(3, 4),
          pairs);
      assertHolds(x, X);
    }
  }

  @Test
  void shapesMustMatchWhereNoDimensionIsGiven() {
    INDArray row = Nd4j.createFromArray(1, 2, 3);
    assertHolds(Transforms.dot(row, row.reshape(3, 1)), shape(), 14);
    assertHolds(Transforms.dot(row, row.reshape(3, 1), 1), shape(3), 6, 12, 18);
    assertRefused("[3] and [1] differ", () -> Transforms.dot(row, Nd4j.ones(1)));
    assertRefused("differ along dimensions [1, 2]",
        () -> Transforms.allEuclideanDistances(Nd4j.ones(2, 2, 3), Nd4j.ones(2, 3, 2), 1, 2));
    assertHolds(Transforms.allEuclideanDistances(Nd4j.ones(0, 3), row), shape(0, 1));
    assertEquals(2.0, Nd4j.ones(2).squaredDistance(Nd4j.zeros(2)));
  }

  @Test
  void softmaxRunsAlongTheGivenDimensions() {
    double[] totals = table(6, j -> Math.exp(X[j]) + Math.exp(X[6 + j]) + Math.exp(X[12 + j]));
    double[] shares = table(18, i -> Math.exp(X[i]) / totals[i % 6]);
    for (INDArray x : layouts(DataType.DOUBLE, X, 3, 6)) {
      assertNear(Transforms.softmax(x, 0), shape(3, 6), shares);
      assertNear(Transforms.softmax(x.transpose()).transpose(), shape(3, 6), shares);
      assertNear(Transforms.logSumExp(x, true, 0), shape(1, 6), table(6, j -> Math.log(totals[j])));
      assertNear(Transforms.logSumExp(x), shape(),
          new double[] {Math.log(Arrays.stream(totals).sum())});
      assertSame(x, Transforms.logSoftmax(x, false, 0));
      assertNear(x, shape(3, 6), table(18, i -> Math.log(shares[i])));
    }
  }
}
