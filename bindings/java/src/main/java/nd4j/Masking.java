package nd4j;

/** The calls of indexing.h that take a mask. */
final class Masking {
  private Masking() {}

  static INDArray select(INDArray x, INDArray mask, int axis) {
    long info = Errors.required(x, "the array").layout.info;
    ThreadState state = ThreadState.current();
    long count = count(state, Errors.required(mask, "the mask"));
    INDArray z = INDArray.inferred(state, NativeOps.inferMaskSelect(
        state.context, info, mask.layout.info, count, axis, state.scratch.info()));
    state.guard.run(x, mask, z, () -> NativeOps.execMaskSelect(state.context, x.address, info,
        mask.address, mask.layout.info, axis, z.address, z.layout.info));
    return z;
  }

  static INDArray assign(INDArray z, INDArray mask, INDArray values, int axis) {
    long info = Errors.required(z, "the array").layout.info;
    long maskInfo = Errors.required(mask, "the mask").layout.info;
    long valuesInfo = Errors.required(values, "the array of values").layout.info;
    ThreadState state = ThreadState.current();
    state.guard.run(z, mask, values, () -> NativeOps.execMaskAssign(
        state.context, values.address, valuesInfo, mask.address, maskInfo, axis, z.target(), info));
    return z;
  }

  static INDArray nonzero(INDArray x) {
    long info = Errors.required(x, "the array").layout.info;
    ThreadState state = ThreadState.current();
    INDArray z = INDArray.inferred(
        state, NativeOps.inferNonzero(state.context, info, count(state, x), state.scratch.info()));
    state.guard.run(x, x, z,
        () -> NativeOps.execNonzero(state.context, x.address, info, z.address, z.layout.info));
    return z;
  }

  private static long count(ThreadState state, INDArray mask) {
    state.guard.run(mask, mask, mask, () -> NativeOps.maskCount(
        state.context, mask.address, mask.layout.info, state.scratch.output(0)));
    return state.scratch.outputLong(0);
  }
}
