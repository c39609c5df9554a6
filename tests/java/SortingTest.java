package nd4j;

import static nd4j.Samples.assertHolds;
import static nd4j.Samples.assertRefused;
import static nd4j.Samples.layouts;
import static nd4j.Samples.shape;
import static nd4j.Samples.table;
import static nd4j.Samples.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortingTest {
  private static final int N = 25;
  private static final double[] X = values(4, 3 * N);

  /** Where the element of this rank in its row comes from. Java's sort is stable too. */
  private static int source(int row, int rank, boolean ascending) {
    return IntStream.range(0, N).boxed()
        .sorted(Comparator.comparing(j -> X[row * N + j] * (ascending ? 1 : -1)))
        .toList().get(rank);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void agreesWithJavaOnEveryLayout(boolean ascending) {
    double[] order = table(3 * N, i -> source(i / N, i % N, ascending));
    double[] sorted = table(3 * N, i -> X[i / N * N + (int) order[i]]);
    for (INDArray x : layouts(DataType.FLOAT, X, 3, N)) {
      assertHolds(Nd4j.argsort(x.transpose(), 0, ascending).transpose(), shape(3, N), order);
      INDArray[] best = ascending ? Nd4j.topK(x, 4, 1, false) : Nd4j.topK(x, 4);
      assertHolds(best[0], shape(3, 4), table(12, i -> sorted[i / 4 * N + i % 4]));
      assertHolds(best[1], shape(3, 4), table(12, i -> order[i / 4 * N + i % 4]));
      double[] byLastRow = table(3 * N, i -> X[i / N * N + (int) order[2 * N + i % N]]);
      assertHolds(Nd4j.sortColumns(x, 2, ascending), byLastRow);
      assertHolds(Nd4j.sortRows(x.transpose(), 2, ascending).transpose(), byLastRow);
      assertHolds(x, X);

      INDArray[] both = Nd4j.sortWithIndices(x, -1, ascending);
      assertHolds(both[0], order);
      assertEquals(DataType.LONG, both[0].dataType());
      assertSame(x, both[1]);
      assertHolds(x, sorted);

      double[] all = Arrays.stream(X).sorted().toArray();
      assertSame(x, Nd4j.sort(x, ascending));
      assertHolds(x, table(all.length, i -> all[ascending ? i : all.length - 1 - i]));
    }
  }

  @Test
  void nanGoesLast() {
    assertHolds(Nd4j.sort(Nd4j.createFromArray(4, Double.NaN, -1, 7), false), 7, 4, -1, Double.NaN);
  }

  @Test
  void searchesOnEitherSide() {
    INDArray sorted = Nd4j.createFromArray(1, 2, 2, 3);
    INDArray values = Nd4j.create(new double[] {2, 0, 2.5, 9}, 2, 2);
    assertHolds(Nd4j.searchsorted(sorted, values), shape(2, 2), 1, 0, 3, 4);
    assertHolds(Nd4j.searchsorted(sorted, values, true), 3, 0, 3, 4);
  }

  @Test
  void refusesWhatDoesNotFit() {
    INDArray x = Nd4j.createFromArray(2, 1);
    assertRefused("3", () -> Nd4j.topK(x, 3));
    assertRefused("axis 1", () -> Nd4j.sort(x, 1, true));
    assertHolds(x, 2, 1);
  }
}
