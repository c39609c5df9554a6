package nd4j;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;

/** The calls of training.h. Wherever {@code z} is null, the result is a new array. */
final class Training {
  private Training() {}

  static INDArray accumulate(INDArray[] arrays, INDArray z) {
    ThreadState state = ThreadState.current();
    return OperandList.hold(state, arrays, list -> {
      INDArray out = z != null ? z : INDArray.inferred(state,
          NativeOps.inferAccumulate(state.context, list.infos, list.count, state.scratch.info()));
      state.guard.admit(out);
      Errors.check(NativeOps.execAccumulate(
          state.context, list.addresses, list.infos, list.count, out.target(), out.layout.info));
      return out;
    });
  }

  static INDArray average(INDArray[] arrays, boolean propagate, INDArray z) {
    ThreadState state = ThreadState.current();
    return OperandList.hold(state, arrays, list -> {
      long addresses = propagate ? list.targets() : list.addresses;
      INDArray out = z != null ? z : INDArray.inferred(state,
          NativeOps.inferAverage(state.context, list.infos, list.count, state.scratch.info()));
      state.guard.admit(out);
      Errors.check(NativeOps.execAverage(state.context, addresses, list.infos, list.count,
          state.scratch.options(propagate ? 1 : 0), out.target(), out.layout.info));
      return out;
    });
  }

  /** Writes the average to the arrays, and nowhere else. */
  static void propagate(INDArray[] arrays) {
    ThreadState state = ThreadState.current();
    Errors.check(OperandList.hold(state, arrays, list -> NativeOps.execAverage(
        state.context, list.targets(), list.infos, list.count, state.scratch.options(1), 0, 0)));
  }

  static INDArray encode(INDArray x, double threshold, int limit) {
    long info = Errors.required(x, "the gradient").layout.info;
    if (limit < 0) {
      throw new IllegalArgumentException("the limit is " + limit + ", which is negative");
    }
    ThreadState state = ThreadState.current();
    long scalar = state.scratch.scalar(0, threshold);
    state.guard.run(x, x, x, () -> NativeOps.thresholdCount(
        state.context, x.target(), info, scalar, state.scratch.output(0)));
    long entries = Math.min(state.scratch.outputLong(0), limit);
    INDArray z = Nd4j.createUninitialized(DataType.INT, NativeOps.THRESHOLD_HEADER + entries);
    state.guard.run(x, x, z, () -> NativeOps.execThresholdEncode(
        state.context, x.target(), info, scalar, z.address, z.layout.info));
    return z;
  }

  static INDArray decode(INDArray encoded, INDArray target) {
    long encodedInfo = Errors.required(encoded, "the encoded vector").layout.info;
    long info = Errors.required(target, "the target").layout.info;
    ThreadState state = ThreadState.current();
    state.guard.run(encoded, target, target, () -> NativeOps.execThresholdDecode(
        state.context, encoded.address, encodedInfo, target.target(), info));
    return target;
  }

  static INDArray permutation(INDArray vector, Random random) {
    long generator = Errors.required(random, "the generator").handle;
    ThreadState state = ThreadState.current();
    state.guard.run(vector, vector, vector, () -> NativeOps.execPermutation(
        state.context, generator, vector.target(), vector.layout.info));
    Reference.reachabilityFence(random);
    return vector;
  }

  /** {@code dimensions} has, for each array, those that its tensors span. */
  static void shuffle(INDArray[] arrays, Random random, List<int[]> dimensions) {
    Errors.required(random, "the generator");
    int[][] spans = Errors.required(dimensions, "the list of dimensions").toArray(new int[0][]);
    if (spans.length != arrays.length) {
      throw new IllegalArgumentException(
          "there are " + arrays.length + " arrays, and dimensions for " + spans.length);
    }
    ThreadState state = ThreadState.current();
    Errors.check(OperandList.hold(state, arrays, list -> {
      ByteBuffer axes = Scratch.direct(list.count * Integer.BYTES);
      for (int i = 0; i < list.count; i++) {
        axes.putInt(Indexing.axisAcross(list.arrays[i], spans[i]));
      }
      int status = NativeOps.execShuffle(state.context, random.handle, list.targets(), list.infos,
          Bridge.address(axes), list.count);
      Reference.reachabilityFence(axes);
      return status;
    }));
  }
}
