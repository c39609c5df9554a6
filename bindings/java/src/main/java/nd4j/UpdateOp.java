package nd4j;

/** What a scatter does with an element and its update. */
public enum UpdateOp {
  /** Replaces the element. The update may have any type. */
  ASSIGN,
  /** Adds the update. */
  ADD,
  /** Keeps the lesser. */
  MIN,
  /** Keeps the greater. */
  MAX;

  int number() {
    return switch (this) {
      case ASSIGN -> Ops.SCATTER_ASSIGN;
      case ADD -> Ops.SCATTER_ADD;
      case MIN -> Ops.SCATTER_MIN;
      case MAX -> Ops.SCATTER_MAX;
    };
  }
}
