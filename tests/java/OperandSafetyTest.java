package nd4j;

import static nd4j.Samples.assertRefused;
import static nd4j.Samples.onHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way into the library, with each operand closed, closing, queued, scoped or read-only. */
@SuppressWarnings("try")
@Timeout(300)
class OperandSafetyTest {
  private static final int N = onHost() ? 4096 : 64;

  /** Its operands are vectors of N, of type FLOAT for f and INT for i. A capital is written. */
  record Call(String name, String types, Function<INDArray[], INDArray> body) {
    INDArray[] operands() {
      return types.chars().mapToObj(letter -> letter == 'i'
          ? Nd4j.arange(N - 1, -1, -1).castTo(DataType.INT)
          : Nd4j.arange(N).muli(7).fmodi(11).subi(3)).toArray(INDArray[]::new);
    }

    double[] run(INDArray[] operands) {
      return body.apply(operands).toDoubleVector();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static List<Call> calls() {
    OpExecutioner executioner = Nd4j.getExecutioner();
    return List.of(new Call("softmax", "F", a -> Transforms.softmax(a[0], false)),
        new Call("clip", "F", a -> Transforms.clip(a[0], 0, 2, false)),
        new Call("dot", "fi", a -> Transforms.dot(a[0], a[1])),
        new Call("distance1", "fi", a -> Nd4j.scalar(a[0].distance1(a[1]))),
        new Call("all pairs", "fi", a -> Transforms.allManhattanDistances(a[0], a[1])),
        new Call("sort", "F", a -> Nd4j.sort(a[0], true)),
        new Call("argsort", "f", a -> Nd4j.argsort(a[0], 0, true)),
        new Call("topK", "f", a -> Nd4j.topK(a[0], 5)[1]),
        new Call("searchsorted", "ff", a -> Nd4j.searchsorted(a[0], a[1])),
        new Call("gather", "fi", a -> Nd4j.gather(a[0], a[1], 0)),
        new Call("pullRows", "fF", a -> Nd4j.pullRows(a[0], a[1], 0, new int[N])),
        new Call("takeAlongAxis", "fi", a -> Nd4j.takeAlongAxis(a[0], a[1], 0)),
        new Call("scatter", "Fif", a -> Nd4j.scatterUpdate(UpdateOp.ADD, a[0], a[1], a[2])),
        new Call("along", "Fif", a -> Nd4j.scatterAlongAxis(UpdateOp.MAX, a[0], a[1], a[2], 0)),
        new Call("maskSelect", "ff", a -> Nd4j.maskSelect(a[0], a[1])),
        new Call("maskAssign", "Fff", a -> Nd4j.maskAssign(a[0], a[1], a[2].slice(0))),
        new Call("nonzero", "f", a -> Nd4j.nonzero(a[0])),
        new Call("tile", "f", a -> Nd4j.tile(a[0], 2)),
        new Call("accumulate", "Ffi", a -> Nd4j.accumulate(a[0], List.of(a[1], a[2]))),
        new Call("average", "Ffi", a -> Nd4j.average(a[0], List.of(a[1], a[2]))),
        new Call("propagate", "FFF", a -> Nd4j.averageAndPropagate(a[0], List.of(a[1], a[2]))),
        new Call("encode", "F", a -> executioner.thresholdEncode(a[0], 2)),
        new Call("decode", "FF",
            a -> executioner.thresholdDecode(executioner.thresholdEncode(a[0], 2), a[1])),
        new Call("shuffle", "FF", a -> {
          Nd4j.shuffle(List.of(a), new Random(1));
          return a[1];
        }));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void closedOperandIsRefused(Call call) {
    for (int i = 0; i < call.types.length(); i++) {
      INDArray[] operands = call.operands();
      operands[i].close();
      assertThrows(IllegalStateException.class, () -> call.body.apply(operands));
    }
  }

  @ParameterizedTest
  @MethodSource("calls")
  void readOnlyOperandIsRefusedIfItWouldBeWritten(Call call) {
    assumeTrue(onHost());
    for (int i = 0; i < call.types.length(); i++) {
      INDArray[] operands = call.operands();
      ByteBuffer bytes = Scratch.direct(4 * N);
      operands[i].copyTo(bytes);
      ByteBuffer locked = bytes.flip().asReadOnlyBuffer().order(ByteOrder.nativeOrder());
      operands[i] = Nd4j.wrap(locked, operands[i].dataType(), N);
      if (call.types.charAt(i) == 'F') {
        assertRefused("read-only", () -> call.body.apply(operands));
      } else {
        assertArrayEquals(call.run(call.operands()), call.run(operands));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("calls")
  void gridsAndWorkspacesChangeNothing(Call call) {
    double[] expected = call.run(call.operands());
    for (int round = 0; round < 2; round++) {
      INDArray inside;
      INDArray kept;
      try (Grid grid = round == 0 ? Nd4j.grid() : null;
          MemoryWorkspace scope = Nd4j.getWorkspaceManager().getAndActivateWorkspace("safety")) {
        inside = call.body.apply(call.operands());
        kept = inside.detach();
      }
      assertTrue(inside.wasClosed());
      assertArrayEquals(expected, kept.toDoubleVector());
    }
  }

  // The closer reuses the memory at once, so a call that outlived it would see other values.
  @ParameterizedTest
  @MethodSource("calls")
  void closeRacingWithTheCallGivesTheRightValueOrAnException(Call call) {
    double[] expected = call.run(call.operands());
    for (int round = 0; round < (onHost() ? 60 : 3); round++) {
      INDArray[] operands = call.operands();
      INDArray victim = operands[round % operands.length];
      CompletableFuture<INDArray> reuse = CompletableFuture.supplyAsync(() -> {
        victim.close();
        return Nd4j.valueArrayOf(N, 1e9);
      });
      try {
        assertArrayEquals(expected, call.run(operands));
      } catch (IllegalStateException e) {
        assertTrue(victim.wasClosed());
      }
      assertEquals(1e9, reuse.join().minNumber());
    }
  }
}
