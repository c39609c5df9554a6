package nd4j;

import static nd4j.NDArrayIndex.all;
import static nd4j.NDArrayIndex.indices;
import static nd4j.Samples.assertHolds;
import static nd4j.Samples.assertRefused;
import static nd4j.Samples.layouts;
import static nd4j.Samples.shape;
import static nd4j.Samples.table;
import static nd4j.Samples.values;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gathers, scatters, masks and repeats. */
class SelectionTest {
  private static final double[] X = values(6, 12);
  private static final int[] PICKS = {2, 0, -1, 2, 1};

  private static List<INDArray> matrices() {
    return layouts(DataType.FLOAT, X, 3, 4);
  }

  private static double at(int row, int column) {
    return X[Math.floorMod(row, 3) * 4 + Math.floorMod(column, 4)];
  }

  @Test
  void gathersRowsColumnsAndElements() {
    double[] rows = table(20, i -> at(PICKS[i / 4], i % 4));
    double[] columns = table(15, i -> at(i / 5, PICKS[i % 5]));
    INDArray pairs = Nd4j.create(new int[][] {{2, 3}, {0, -1}, {1, 1}});
    for (INDArray x : matrices()) {
      assertHolds(Nd4j.gather(x, Nd4j.createFromArray(PICKS), 0), shape(5, 4), rows);
      assertHolds(Nd4j.gather(x, PICKS, -1), shape(3, 5), columns);
      assertHolds(Nd4j.pullRows(x, 1, PICKS), shape(5, 4), rows);
      assertHolds(Nd4j.pullRows(x, 0, PICKS), shape(3, 5), columns);
      assertHolds(x.getRows(PICKS), shape(5, 4), rows);
      assertHolds(x.getColumns(PICKS), shape(3, 5), columns);
      assertHolds(x.getRows(), shape(0, 4));
      INDArray result = Nd4j.zeros(DataType.DOUBLE, 5, 4);
      assertSame(result, Nd4j.pullRows(x, result, 1, PICKS));
      assertHolds(result, rows);
      assertHolds(Nd4j.gatherNd(x, pairs), shape(3), at(2, 3), at(0, 3), at(1, 1));
      assertHolds(Nd4j.takeAlongAxis(x, pairs, 1), shape(3, 2),
          at(0, 2), at(0, 3), at(1, 0), at(1, 3), at(2, 1), at(2, 1));
    }
  }

  @Test
  void pullsMoreRowsThanAThreadKeepsRoomFor() {
    int[] many = IntStream.range(0, 140_000).map(i -> i * 7 % 12).toArray();
    assertHolds(Nd4j.gather(Nd4j.create(X), many, 0), table(many.length, i -> X[many[i]]));
  }

  @ParameterizedTest
  @EnumSource(UpdateOp.class)
  void repeatedIndicesTakeTheirUpdatesInTurn(UpdateOp op) {
    DoubleBinaryOperator combine = List.<DoubleBinaryOperator>of(
        (a, b) -> b, Double::sum, Math::min, Math::max).get(op.ordinal());
    double[] updates = values(7, 20);
    double[] expected = X.clone();
    for (int i = 0; i < 20; i++) {
      int place = Math.floorMod(PICKS[i / 4], 3) * 4 + i % 4;
      expected[place] = combine.applyAsDouble(expected[place], updates[i]);
    }
    INDArray picks = Nd4j.createFromArray(PICKS);
    INDArray u = Nd4j.create(updates, 5, 4);
    for (INDArray x : matrices()) {
      INDArray start = x.dup();
      assertSame(x, Nd4j.scatterUpdate(op, x, picks, u, 1));
      assertHolds(x, expected);
      Nd4j.scatterUpdate(op, x.assign(start).transpose(), picks, u.transpose(), 0);
      assertHolds(x, expected);
      assertHolds(Nd4j.scatterNd(op, x.assign(start), picks.reshape(5, 1), u), expected);
      assertHolds(Nd4j.scatterAlongAxis(op, x.assign(start), picks.reshape(5, 1), u, 0), expected);
    }
  }

  @Test
  void putTakesEveryCombinationOfListsThatAreApart() {
    INDArray x = Nd4j.zeros(2, 2, 3);
    x.put(new INDArrayIndex[] {indices(1, 0), all(), indices(2, 0)},
        Nd4j.arange(1, 9).reshape(2, 2, 2));
    assertHolds(x, 6, 0, 5, 8, 0, 7, 2, 0, 1, 4, 0, 3);
  }

  @Test
  void anIndexOutOfRangeIsRefusedBeforeAnythingIsWritten() {
    INDArray x = matrices().get(0);
    for (long index : new long[] {3, -4, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE}) {
      INDArray list = Nd4j.createFromArray(0, index);
      INDArray column = list.reshape(2, 1);
      for (Executable call : List.<Executable>of(() -> Nd4j.gather(x, list, 0),
          () -> Nd4j.gatherNd(x, column), () -> Nd4j.takeAlongAxis(x, column, 0),
          () -> Nd4j.scatterUpdate(UpdateOp.ADD, x, list, Nd4j.ones(4)),
          () -> Nd4j.scatterAlongAxis(UpdateOp.ASSIGN, x, column, Nd4j.ones(4), 0),
          () -> x.put(new INDArrayIndex[] {indices(0, index)}, 0))) {
        assertRefused(IndexOutOfBoundsException.class, Long.toString(index), call);
      }
    }
    assertRefused(IndexOutOfBoundsException.class, "3", () -> Nd4j.pullRows(x, 1, 0, 3));
    assertRefused("all dimensions", () -> Nd4j.pullRows(Nd4j.ones(2, 2, 2), 1, 0));
    assertHolds(x, X);
  }

  @Test
  void masksChooseInCOrder() {
    int[] places = IntStream.range(0, 12).filter(i -> X[i] > 0).toArray();
    int n = places.length;
    for (INDArray x : matrices()) {
      INDArray mask = x.gt(0);
      assertHolds(Nd4j.maskSelect(x, mask), shape(n), table(n, i -> X[places[i]]));
      assertHolds(Nd4j.nonzero(mask), shape(2, n),
          table(2 * n, i -> i < n ? places[i] / 4 : places[i - n] % 4));
      INDArray odd = Nd4j.createFromArray(0, 1, 0, 1);
      assertHolds(Nd4j.maskSelect(x, odd, 1), shape(3, 2), table(6, i -> X[2 * i + 1]));
      assertSame(x, Nd4j.maskAssign(x, mask, Nd4j.arange(n)));
      assertHolds(x, table(12, i -> X[i] > 0 ? Arrays.binarySearch(places, i) : X[i]));
      assertHolds(Nd4j.maskAssign(x, mask, 50), table(12, i -> X[i] > 0 ? 50 : X[i]));
      assertRefused("shape", () -> Nd4j.maskSelect(x, odd));
    }
  }

  @Test
  void tilesAndRepeats() {
    for (INDArray x : matrices()) {
      assertHolds(Nd4j.tile(x, 2), shape(3, 8), table(24, i -> at(i / 8, i)));
      assertHolds(Nd4j.tile(x, 2, 2, 3), shape(2, 6, 12), table(144, i -> at(i / 12, i)));
      assertHolds(Nd4j.tile(x, 0, 1), shape(0, 4));
      assertHolds(x.repeat(0, 2), shape(6, 4), table(24, i -> at(i / 8, i)));
      int[] sources = {0, 0, 2, 3, 3, 3};
      assertHolds(x.repeat(-1, 2, 0, 1, 3), shape(3, 6), table(18, i -> at(i / 6, sources[i % 6])));
      assertRefused("negative", () -> x.repeat(0, 1, -1, 1));
      assertRefused("1 count or 3", () -> x.repeat(0, 1, 1));
      assertRefused("too large", () -> x.repeat(0, Long.MAX_VALUE));
      assertRefused("too large", () -> x.repeat(0, Long.MAX_VALUE, 1, 1));
    }
    assertHolds(Nd4j.ones(0, 2).repeat(1, 1L << 40, 1), shape(0, (1L << 40) + 1));
  }
}
