package nd4j;

/**
 * The part of {@link Transforms} that measures how alike two arrays are.
 *
 * @hidden
 */
public abstract class TransformsDistances extends TransformsLogic {
  TransformsDistances() {}

  /**
   * The sum of products along dimensions of two arrays that broadcast, or with none, over two
   * arrays of one shape.
   */
  public static INDArray dot(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.DOT, x, y, dimensions);
  }

  /** {@code sqrt(sum((x - y)^2))}, for two arrays of one shape. */
  public static double euclideanDistance(INDArray x, INDArray y) {
    return Distances.number(Ops.EUCLIDEAN_DISTANCE, x, y);
  }

  /**
   * As {@code euclideanDistance(INDArray, INDArray)} along dimensions. The arrays
   * broadcast.
   */
  public static INDArray euclideanDistance(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.EUCLIDEAN_DISTANCE, x, y, dimensions);
  }

  /**
   * The matrix of {@code euclideanDistance} from each of x's tensors to each of y's. They span
   * {@code dimensions}, or the last if there are none.
   */
  public static INDArray allEuclideanDistances(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.EUCLIDEAN_DISTANCE, x, y, dimensions);
  }

  /** {@code sum(|x - y|)}, for two arrays of one shape. */
  public static double manhattanDistance(INDArray x, INDArray y) {
    return Distances.number(Ops.MANHATTAN_DISTANCE, x, y);
  }

  /**
   * As {@code manhattanDistance(INDArray, INDArray)} along dimensions. The arrays
   * broadcast.
   */
  public static INDArray manhattanDistance(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.MANHATTAN_DISTANCE, x, y, dimensions);
  }

  /**
   * The matrix of {@code manhattanDistance} from each of x's tensors to each of y's. They span
   * {@code dimensions}, or the last if there are none.
   */
  public static INDArray allManhattanDistances(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.MANHATTAN_DISTANCE, x, y, dimensions);
  }

  /** The cosine of the angle, or NaN if one is all zeros, for two arrays of one shape. */
  public static double cosineSim(INDArray x, INDArray y) {
    return Distances.number(Ops.COSINE_SIMILARITY, x, y);
  }

  /** As {@code cosineSim(INDArray, INDArray)} along dimensions. The arrays broadcast. */
  public static INDArray cosineSim(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.COSINE_SIMILARITY, x, y, dimensions);
  }

  /**
   * The matrix of {@code cosineSim} from each of x's tensors to each of y's. They span {@code
   * dimensions}, or the last if there are none.
   */
  public static INDArray allCosineSimilarities(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.COSINE_SIMILARITY, x, y, dimensions);
  }

  /** {@code 1 - cosineSim(x, y)}, for two arrays of one shape. */
  public static double cosineDistance(INDArray x, INDArray y) {
    return Distances.number(Ops.COSINE_DISTANCE, x, y);
  }

  /**
   * As {@code cosineDistance(INDArray, INDArray)} along dimensions. The arrays
   * broadcast.
   */
  public static INDArray cosineDistance(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.COSINE_DISTANCE, x, y, dimensions);
  }

  /**
   * The matrix of {@code cosineDistance} from each of x's tensors to each of y's. They span {@code
   * dimensions}, or the last if there are none.
   */
  public static INDArray allCosineDistances(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.COSINE_DISTANCE, x, y, dimensions);
  }

  /** The fraction of places that differ, for two arrays of one shape. */
  public static double hammingDistance(INDArray x, INDArray y) {
    return Distances.number(Ops.HAMMING_DISTANCE, x, y);
  }

  /**
   * As {@code hammingDistance(INDArray, INDArray)} along dimensions. The arrays
   * broadcast.
   */
  public static INDArray hammingDistance(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.HAMMING_DISTANCE, x, y, dimensions);
  }

  /**
   * The matrix of {@code hammingDistance} from each of x's tensors to each of y's. They span {@code
   * dimensions}, or the last if there are none.
   */
  public static INDArray allHammingDistances(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.HAMMING_DISTANCE, x, y, dimensions);
  }

  /** {@code 1 - sum(min(x, y)) / sum(max(x, y))}, for two arrays of one shape. */
  public static double jaccardDistance(INDArray x, INDArray y) {
    return Distances.number(Ops.JACCARD_DISTANCE, x, y);
  }

  /**
   * As {@code jaccardDistance(INDArray, INDArray)} along dimensions. The arrays
   * broadcast.
   */
  public static INDArray jaccardDistance(INDArray x, INDArray y, int... dimensions) {
    return Distances.along(Ops.JACCARD_DISTANCE, x, y, dimensions);
  }

  /**
   * The matrix of {@code jaccardDistance} from each of x's tensors to each of y's. They span {@code
   * dimensions}, or the last if there are none.
   */
  public static INDArray allJaccardDistances(INDArray x, INDArray y, int... dimensions) {
    return Distances.allPairs(Ops.JACCARD_DISTANCE, x, y, dimensions);
  }
}
