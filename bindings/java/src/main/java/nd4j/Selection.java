package nd4j;

import java.lang.ref.Reference;
import java.nio.LongBuffer;

/** The calls of indexing.h that take indices. */
final class Selection {
  private Selection() {}

  /** The index arrays broadcast together, and stand for as many axes from {@code axis} on. */
  static INDArray gather(INDArray x, int axis, INDArray... indices) {
    long info = Errors.required(x, "the array").layout.info;
    ThreadState state = ThreadState.current();
    return OperandList.hold(state, indices, list -> {
      state.guard.admit(x);
      INDArray z = INDArray.inferred(state, NativeOps.inferGather(
          state.context, info, list.infos, list.count, axis, state.scratch.info()));
      Errors.check(NativeOps.execGather(state.context, x.address, info, list.addresses, list.infos,
          list.count, axis, z.address, z.layout.info));
      return z;
    });
  }

  /** A gather by indices that Java holds. If {@code z} is null, the result is a new array. */
  static INDArray pull(INDArray x, int axis, long[] positions, INDArray z) {
    long info = Errors.required(x, "the array").layout.info;
    int count = positions.length;
    if (count > PointerLists.MOST) {
      throw new IllegalArgumentException("a list has at most " + PointerLists.MOST
          + " indices, not " + count + "; Nd4j.gather takes more as an array");
    }
    ThreadState state = ThreadState.current();
    INDArray out = z != null ? z : INDArray.inferred(
        state, NativeOps.inferPullRows(state.context, info, count, axis, state.scratch.info()));
    LongBuffer list = state.lists.room(Math.max(count, 1)).put(0, positions);
    long rows = Bridge.address(list);
    state.guard.run(x, x, out, () -> NativeOps.execPullRows(
        state.context, x.address, info, rows, count, axis, out.target(), out.layout.info));
    Reference.reachabilityFence(list);
    return out;
  }

  static INDArray takeAlong(INDArray x, INDArray indices, int axis) {
    long info = Errors.required(x, "the array").layout.info;
    long indicesInfo = Errors.required(indices, "the array of indices").layout.info;
    ThreadState state = ThreadState.current();
    INDArray z = INDArray.inferred(state,
        NativeOps.inferTakeAlongAxis(state.context, info, indicesInfo, axis, state.scratch.info()));
    state.guard.run(x, indices, z, () -> NativeOps.execTakeAlongAxis(state.context, x.address, info,
        indices.address, indicesInfo, axis, z.address, z.layout.info));
    return z;
  }

  /** Updates the elements of z that {@link #gather} would read. */
  static INDArray scatter(
      UpdateOp op, INDArray z, INDArray updates, int axis, INDArray... indices) {
    int number = Errors.required(op, "the op").number();
    long info = Errors.required(z, "the array").layout.info;
    long updatesInfo = Errors.required(updates, "the array of updates").layout.info;
    ThreadState state = ThreadState.current();
    return OperandList.hold(state, indices, list -> {
      state.guard.admit(z);
      state.guard.admit(updates);
      Errors.check(NativeOps.execScatter(state.context, number, updates.address, updatesInfo,
          list.addresses, list.infos, list.count, axis, z.target(), info));
      return z;
    });
  }

  /** Updates the elements of z that {@link #takeAlong} would read. */
  static INDArray scatterAlong(
      UpdateOp op, INDArray z, INDArray indices, INDArray updates, int axis) {
    int number = Errors.required(op, "the op").number();
    long info = Errors.required(z, "the array").layout.info;
    long indicesInfo = Errors.required(indices, "the array of indices").layout.info;
    long updatesInfo = Errors.required(updates, "the array of updates").layout.info;
    ThreadState state = ThreadState.current();
    state.guard.run(z, indices, updates, () -> NativeOps.execScatterAlongAxis(state.context, number,
        updates.address, updatesInfo, indices.address, indicesInfo, axis, z.target(), info));
    return z;
  }
}
