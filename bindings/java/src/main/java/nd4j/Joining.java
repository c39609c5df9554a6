package nd4j;

/** The calls of concat.h. */
enum Joining {
  CONCAT,
  STACK,
  FLATTEN;

  /** {@code how} is the axis, or for {@link #FLATTEN} the order. */
  INDArray of(int how, INDArray[] arrays) {
    ThreadState state = ThreadState.current();
    return OperandList.hold(state, arrays, list -> {
      int count = list.count;
      Layout common = list.common;
      long detail = (long) (count * 3 + ordinal()) << Integer.SIZE | Integer.toUnsignedLong(how);
      Layout layout =
          common == null ? null : LayoutCache.recall(LayoutCache.JOIN, detail, common, common);
      if (layout == null) {
        layout = Layout.written(state.scratch, infer(state, list.infos, count, how));
        if (common != null) {
          LayoutCache.remember(LayoutCache.JOIN, detail, common, common, layout);
        }
      }
      INDArray z = INDArray.allocate(state, layout);
      Errors.check(exec(state.context, list.addresses, list.infos, count, how, z));
      return z;
    });
  }

  private int infer(ThreadState state, long infos, int count, int how) {
    long z = state.scratch.info();
    return switch (this) {
      case CONCAT -> NativeOps.inferConcat(state.context, infos, count, how, z);
      case STACK -> NativeOps.inferStack(state.context, infos, count, how, z);
      case FLATTEN -> NativeOps.inferToFlattened(state.context, infos, count, how, z);
    };
  }

  private int exec(long context, long xs, long infos, int count, int how, INDArray z) {
    long info = z.layout.info;
    return switch (this) {
      case CONCAT -> NativeOps.execConcat(context, xs, infos, count, how, z.address, info);
      case STACK -> NativeOps.execStack(context, xs, infos, count, how, z.address, info);
      case FLATTEN -> NativeOps.execToFlattened(context, xs, infos, count, how, z.address, info);
    };
  }
}
