import static nd4j.NDArrayIndex.all;
import static nd4j.NDArrayIndex.interval;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import nd4j.DataType;
import nd4j.DropOutInverted;
import nd4j.INDArray;
import nd4j.INDArrayIndex;
import nd4j.MemoryWorkspace;
import nd4j.Nd4j;
import nd4j.Random;
import nd4j.Transforms;

/**
 * Trains a network of two layers to read handwritten digits. After {@code blasbuild/run build}:
 *
 * <pre>java -cp blasbuild/java/nd4j.jar examples/Digits.java $(find .venv -name digits.csv.gz)
 * </pre>
 *
 * <p>The 1,797 images of 8 x 8 are those that scikit-learn ships: the test set of "Optical
 * Recognition of Handwritten Digits" by E. Alpaydin and C. Kaynak (1998), from the UCI Machine
 * Learning Repository. Every third one is held out.
 */
public final class Digits {
  private static final String USAGE = "usage: Digits.java FILE [SEED]\n"
      + "FILE is scikit-learn's digits.csv.gz, or that file unzipped. This prints its folder:\n"
      + "  python -c \"import sklearn.datasets.data as d; print(*d.__path__)\"";

  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d*)?([eE][-+]?\\d+)?");

  private static final int PIXELS = 64;
  private static final int DARKEST = 16;
  private static final int DIGITS = 10;

  private static final int HIDDEN = 128;
  private static final int EPOCHS = 30;
  private static final int BATCH = 32;
  private static final double RATE = 0.3;
  private static final double KEEP = 0.8;

  private record Layer(INDArray weights, INDArray biases) {
    /** The weights' variance keeps that of a signal which passes through relu. */
    Layer(int inputs, int outputs, Random random) {
      this(Nd4j.randn(random, inputs, outputs).muli(Math.sqrt(2.0 / inputs)), Nd4j.zeros(outputs));
    }

    INDArray apply(INDArray x) {
      return x.mmul(weights).addiRowVector(biases);
    }

    /** One step down the gradient, from the loss's gradient at the outputs that x gave. */
    void descend(INDArray x, INDArray gradient) {
      Nd4j.gemm(x, gradient, weights, true, false, -RATE, 1);
      biases.subi(gradient.sum(0).muli(RATE));
    }
  }

  private final Random random;
  private final Layer first;
  private final Layer second;

  private Digits(long seed) {
    random = new Random(seed);
    first = new Layer(PIXELS, HIDDEN, random);
    second = new Layer(HIDDEN, DIGITS, random);
  }

  /** Learns from one minibatch, and returns its summed cross-entropy. Targets are one-hot. */
  private INDArray step(INDArray images, INDArray targets) {
    INDArray sums = first.apply(images);
    INDArray kept = Nd4j.getExecutioner().exec(
        new DropOutInverted(Nd4j.onesLike(sums), KEEP), random);
    INDArray hidden = Transforms.relu(sums).muli(kept);
    INDArray logShares = Transforms.logSoftmax(second.apply(hidden), false);

    INDArray atOutput = Transforms.exp(logShares).subi(targets).divi(images.rows());
    INDArray atHidden = Nd4j.gemm(atOutput, second.weights, false, true)
        .muli(kept).muli(Transforms.reluDerivative(sums, false));
    second.descend(hidden, atOutput);
    first.descend(images, atHidden);
    return Transforms.dot(logShares, targets).negi();
  }

  /** Shuffles the images as it goes. */
  private void train(INDArray images, INDArray labels) {
    INDArray targets = Nd4j.gather(Nd4j.eye(DIGITS), labels, 0);
    int count = images.rows();
    for (int epoch = 1; epoch <= EPOCHS; epoch++) {
      Nd4j.shuffle(List.of(images, targets), random, 1);
      INDArray loss = Nd4j.scalar(0f);
      for (int start = 0; start < count; start += BATCH) {
        INDArrayIndex rows = interval(start, Math.min(start + BATCH, count));
        MemoryWorkspace scope = Nd4j.getWorkspaceManager().getAndActivateWorkspace("step");
        try (scope) {
          loss.addi(step(images.get(rows), targets.get(rows)));
        }
      }
      if (epoch == 1 || epoch % 10 == 0) {
        System.out.printf(
            Locale.ROOT, "epoch %2d: loss %.4f%n", epoch, loss.divi(count).getDouble(0));
      }
    }
  }

  private INDArray classify(INDArray images) {
    return second.apply(Transforms.relu(first.apply(images), false)).argMax(1);
  }

  /** One row for each image: its pixels, and then its digit. */
  private static INDArray read(String path) throws IOException {
    List<int[]> rows = new ArrayList<>();
    try (InputStream file = new FileInputStream(path);
        BufferedReader text = new BufferedReader(new InputStreamReader(
            path.endsWith(".gz") ? new GZIPInputStream(file) : file, StandardCharsets.UTF_8))) {
      int number = 1;
      for (String line = text.readLine(); line != null; line = text.readLine(), number++) {
        String content = line.replaceFirst("^\uFEFF", "");
        if (!content.isBlank()) {
          rows.add(parse(content, number));
        }
      }
    }
    if (rows.size() < 3) {
      throw new IOException("it has " + rows.size() + " images, and at least 3 are needed");
    }
    return Nd4j.create(rows.toArray(new int[0][]));
  }

  private static int[] parse(String line, int number) throws IOException {
    if (line.contains("\uFFFD") || line.contains("\0")) {
      throw new IOException("line " + number + " is not UTF-8 text. If the file is compressed with"
          + " gzip, its name must end in .gz");
    }
    String[] fields = line.split(",", -1);
    if (fields.length != PIXELS + 1) {
      throw new IOException("line " + number + " should be " + PIXELS + " pixels and a digit with"
          + " commas between them, but has " + (fields.length - 1) + " commas");
    }
    int[] row = new int[fields.length];
    for (int i = 0; i < row.length; i++) {
      String field = fields[i].strip();
      int most = i < PIXELS ? DARKEST : DIGITS - 1;
      // NumPy's savetxt writes 5 as 5.000e+00.
      double value = NUMBER.matcher(field).matches() ? Double.parseDouble(field) : Double.NaN;
      row[i] = (int) value;
      if (row[i] != value || row[i] > most) {
        throw new IOException("line " + number + " has '" + field + "' in column " + (i + 1)
            + ", where a whole number from 0 to " + most + " belongs");
      }
    }
    return row;
  }

  public static void main(String[] arguments) {
    if (arguments.length == 0 || arguments.length > 2 || arguments[0].startsWith("-")
        || arguments.length == 2 && !arguments[1].matches("\\d{1,18}")) {
      System.err.println(USAGE);
      System.exit(2);
    }
    INDArray table;
    try {
      table = read(arguments[0]);
    } catch (IOException e) {
      String cause = e instanceof EOFException ? "it is cut short" : e.getMessage();
      System.err.println("cannot read " + arguments[0] + ": " + cause);
      System.exit(1);
      return;
    }
    INDArray images = table.get(all(), interval(0, PIXELS)).castTo(DataType.FLOAT).divi(DARKEST);
    INDArray labels = table.getColumn(PIXELS);
    INDArray heldOut = Nd4j.arange(table.rows()).fmodi(3).eq(0);
    INDArray known = Transforms.not(heldOut);

    Digits network = new Digits(arguments.length == 2 ? Long.parseLong(arguments[1]) : 1);
    network.train(Nd4j.maskSelect(images, known), Nd4j.maskSelect(labels, known));
    INDArray right =
        network.classify(Nd4j.maskSelect(images, heldOut)).eq(Nd4j.maskSelect(labels, heldOut));
    System.out.printf(Locale.ROOT, "the network reads %s of %d held-out digits right: %.1f%%%n",
        right.sumNumber(), right.length(), 100 * right.meanNumber().doubleValue());
  }
}
