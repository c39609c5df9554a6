import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import nd4j.INDArray;
import nd4j.Nd4j;

/** A JVM that times programs for bench/jvm.py. It answers each line of its input with one line. */
public final class Fork {
  private final Work work;
  private final int calls;
  private final INDArray[] operands;
  private final INDArray[] fresh;

  /** The words are those that java_results in bench/programs.py sends. */
  private Fork(String[] words) {
    int[] numbers = Stream.of(words).skip(2).mapToInt(Integer::parseInt).toArray();
    calls = numbers[0];
    operands = new INDArray[numbers[1]];
    Arrays.setAll(operands, i -> Nd4j.createFromNpyFile(new File(words[0], i + ".npy")));
    fresh = Stream.of(operands).limit(numbers[2]).map(INDArray::dup).toArray(INDArray[]::new);
    Work named = Programs.named(words[1], operands, numbers[3]);
    work = numbers[4] == 1 ? named.inWorkspace() : named;
  }

  /** Serves until its input ends. */
  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Fork fork = null;
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.split("\t");
      double seconds = 0;
      switch (words[0]) {
        case "load" -> {
          fork = new Fork(Arrays.copyOfRange(words, 1, words.length));
          System.gc(); // frees the last program's arrays now, and not during a sample
        }
        case "save" -> fork.saveOneResult(new File(words[1]));
        case "time" -> {
          fork.median(Double.parseDouble(words[1]));
          seconds = fork.median(Double.parseDouble(words[2]));
        }
        default -> throw new IllegalArgumentException("no command is named " + words[0]);
      }
      System.out.println(seconds);
    }
  }

  private void saveOneResult(File file) throws IOException {
    restore();
    INDArray result = work.result().get();
    Nd4j.writeAsNumpy(result, file);
    if (result != operands[0]) {
      result.close();
    }
  }

  /** The median seconds per call, of the samples that start within the duration. */
  private double median(double duration) {
    DoubleStream.Builder samples = DoubleStream.builder();
    long deadline = System.nanoTime() + (long) (duration * 1e9);
    do {
      restore();
      samples.add(sample(work.call(), calls));
    } while (System.nanoTime() < deadline);
    double[] sorted = samples.build().sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static double sample(Runnable call, int calls) {
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      call.run();
    }
    return (System.nanoTime() - start) / 1e9 / calls;
  }

  private void restore() {
    for (int i = 0; i < fresh.length; i++) {
      operands[i].assign(fresh[i]);
    }
  }
}
