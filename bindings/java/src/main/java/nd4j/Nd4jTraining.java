package nd4j;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * The part of {@link Nd4j} that sums, averages and shuffles several arrays.
 *
 * @hidden
 */
public abstract class Nd4jTraining extends Nd4jSelections {
  Nd4jTraining() {}

  /** The sum of arrays of one shape, in one pass. */
  public static INDArray accumulate(INDArray... arrays) {
    return Training.accumulate(arrays, null);
  }

  /** As {@code accumulate(INDArray...)}. */
  public static INDArray accumulate(Collection<INDArray> arrays) {
    return accumulate(listed(arrays));
  }

  /** Adds the arrays to what {@code target} holds, in one pass, and returns it. */
  public static INDArray accumulate(INDArray target, INDArray[] arrays) {
    Errors.required(target, "the target");
    int count = Errors.required(arrays, "the list of arrays").length;
    INDArray[] all = Arrays.copyOf(arrays, count + 1);
    all[count] = target;
    return Training.accumulate(all, target);
  }

  /** As {@code accumulate(INDArray, INDArray[])}. */
  public static INDArray accumulate(INDArray target, Collection<INDArray> arrays) {
    return accumulate(target, listed(arrays));
  }

  /** The mean of arrays of one shape, in one pass. */
  public static INDArray average(INDArray... arrays) {
    return Training.average(arrays, false, null);
  }

  /** As {@code average(INDArray...)}. */
  public static INDArray average(Collection<INDArray> arrays) {
    return average(listed(arrays));
  }

  /** The mean of the arrays, into {@code target}. */
  public static INDArray average(INDArray target, INDArray[] arrays) {
    return Training.average(arrays, false, Errors.required(target, "the target"));
  }

  /** As {@code average(INDArray, INDArray[])}. */
  public static INDArray average(INDArray target, Collection<INDArray> arrays) {
    return average(target, listed(arrays));
  }

  /** The mean of float arrays of one shape, which is also written to each of them. */
  public static INDArray averageAndPropagate(INDArray... arrays) {
    return Training.average(arrays, true, null);
  }

  /** As {@code averageAndPropagate(INDArray...)}. */
  public static INDArray averageAndPropagate(Collection<INDArray> arrays) {
    return averageAndPropagate(listed(arrays));
  }

  /**
   * Writes the mean to each array, and to {@code target} unless that is null. Returns the target.
   */
  public static INDArray averageAndPropagate(INDArray target, INDArray[] arrays) {
    if (target == null) {
      Training.propagate(arrays);
      return null;
    }
    return Training.average(arrays, true, target);
  }

  /** As {@code averageAndPropagate(INDArray, INDArray[])}. */
  public static INDArray averageAndPropagate(INDArray target, Collection<INDArray> arrays) {
    return averageAndPropagate(target, listed(arrays));
  }

  /**
   * Reorders x's tensors in place. They span {@code dimensions}, which are all but one: 1 means a
   * matrix's rows, and none means the slices of dimension 0. An array of rank 1 has its elements
   * shuffled, whatever the dimensions.
   */
  public static void shuffle(INDArray x, int... dimensions) {
    shuffle(x, getRandom(), dimensions);
  }

  /** As {@code shuffle(INDArray, int...)}, from a generator. */
  public static void shuffle(INDArray x, Random random, int... dimensions) {
    shuffle(Collections.singletonList(x), random, dimensions);
  }

  /** As {@code shuffle(INDArray, int...)}, with one permutation for all the arrays. */
  public static void shuffle(Collection<INDArray> arrays, int... dimensions) {
    shuffle(arrays, getRandom(), dimensions);
  }

  /** As {@code shuffle(Collection, int...)}, from a generator. */
  public static void shuffle(Collection<INDArray> arrays, Random random, int... dimensions) {
    INDArray[] all = listed(arrays);
    Training.shuffle(all, random, Collections.nCopies(all.length, dimensions));
  }

  /** As {@code shuffle(Collection, Random, int...)}, with dimensions for each array. */
  public static void shuffle(List<INDArray> arrays, Random random, List<int[]> dimensions) {
    Training.shuffle(listed(arrays), random, dimensions);
  }
}
