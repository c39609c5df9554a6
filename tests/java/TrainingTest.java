package nd4j;

import static nd4j.Samples.assertHolds;
import static nd4j.Samples.assertRefused;
import static nd4j.Samples.layouts;
import static nd4j.Samples.table;
import static nd4j.Samples.values;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrainingTest {
  private static final double[] X = values(8, 12);

  /** X, 2X and 6X, in three layouts. */
  private static List<INDArray> multiples() {
    List<INDArray> arrays = layouts(DataType.FLOAT, X, 3, 4);
    arrays.get(1).muli(2);
    arrays.get(2).muli(6);
    return arrays;
  }

  @Test
  void sumsAndAverages() {
    List<INDArray> arrays = multiples();
    double[] mean = table(12, i -> 3 * X[i]);
    assertHolds(Nd4j.accumulate(arrays), table(12, i -> 9 * X[i]));
    INDArray target = Nd4j.ones(3, 4);
    assertSame(target, Nd4j.accumulate(target, arrays));
    assertHolds(target, table(12, i -> 1 + 9 * X[i]));
    assertHolds(Nd4j.average(arrays), mean);
    assertHolds(Nd4j.average(target, arrays), mean);
    assertHolds(arrays.get(0), X);

    assertHolds(Nd4j.averageAndPropagate(arrays), mean);
    arrays.forEach(x -> assertHolds(x, mean));
    arrays = multiples();
    assertNull(Nd4j.averageAndPropagate(null, arrays));
    arrays.forEach(x -> assertHolds(x, mean));
  }

  @Test
  void shufflesAllArraysByTheGeneratorsPermutation() {
    int[] order = Nd4j.permutation(20, new Random(3)).toIntVector();
    int[] ascending = IntStream.range(0, 20).toArray();
    assertFalse(Arrays.equals(ascending, order));
    assertArrayEquals(ascending, Arrays.stream(order).sorted().toArray());
    double[] shuffled = table(60, i -> 3 * order[i / 3] + i % 3);
    for (INDArray x : layouts(DataType.FLOAT, table(60, i -> i), 20, 3)) {
      INDArray labels = Nd4j.createFromArray(ascending);
      INDArray rows = x.dup();
      INDArray columns = x.transpose().dup();
      Nd4j.shuffle(List.of(x, labels), new Random(3), 1);
      assertHolds(x, shuffled);
      assertArrayEquals(order, labels.toIntVector());
      Nd4j.shuffle(List.of(rows, columns), new Random(3), List.of(new int[0], new int[] {0}));
      assertHolds(rows, shuffled);
      assertHolds(columns.transpose(), shuffled);
    }
  }

  @Test
  void encodingKeepsTheResidualAndDecodingAddsTheRest() {
    OpExecutioner executioner = Nd4j.getExecutioner();
    double[] sent = table(12, i -> Math.abs(X[i]) >= 5 ? Math.copySign(5, X[i]) : 0);
    for (INDArray gradient : layouts(DataType.FLOAT, X, 3, 4)) {
      INDArray encoded = executioner.thresholdEncode(gradient, 5);
      assertEquals(NativeOps.THRESHOLD_HEADER + Arrays.stream(sent).filter(v -> v != 0).count(),
          encoded.length());
      assertHolds(gradient, table(12, i -> X[i] - sent[i]));
      assertHolds(executioner.thresholdDecode(encoded, gradient), X);
      encoded.putScalar(-1, 1 << 30);
      assertThrows(RuntimeException.class, () -> executioner.thresholdDecode(encoded, gradient));
      assertHolds(gradient, X);
    }
    INDArray gradient = Nd4j.createFromArray(0.5f, -3, 3, 3);
    INDArray two = executioner.thresholdEncode(gradient, 1, 2);
    assertHolds(gradient, 0.5, -2, 2, 3);
    assertHolds(executioner.thresholdDecode(two, Nd4j.zeros(4)), 0, -1, 1, 0);
    assertEquals(NativeOps.THRESHOLD_HEADER, executioner.thresholdEncode(gradient, 9).length());
    assertRefused("negative", () -> executioner.thresholdEncode(gradient, 1, -1));
  }

  @Test
  void refusesListsThatDoNotFit() {
    INDArray x = Nd4j.createFromArray(1f, 2, 3);
    assertRefused("not 0", () -> Nd4j.accumulate(List.of()));
    assertRefused("not 0", () -> Nd4j.shuffle(List.of()));
    assertRefused("array 1 is null", () -> Nd4j.averageAndPropagate(Arrays.asList(x, null)));
    assertRefused("1", () -> Nd4j.averageAndPropagate(x, Nd4j.ones(2)));
    assertRefused("1", () -> Nd4j.shuffle(List.of(x, Nd4j.ones(2))));
    assertRefused("dimensions for 0", () -> Nd4j.shuffle(List.of(x), new Random(1), List.of()));
    assertHolds(x, 1, 2, 3);
  }
}
