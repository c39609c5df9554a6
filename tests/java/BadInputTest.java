package nd4j;

import static nd4j.NDArrayIndex.all;
import static nd4j.NDArrayIndex.indices;
import static nd4j.NDArrayIndex.interval;
import static nd4j.NDArrayIndex.newAxis;
import static nd4j.NDArrayIndex.point;
import static nd4j.Samples.assertHolds;
import static nd4j.Samples.onHost;
import static nd4j.Samples.shape;
import static nd4j.Samples.table;
import static org.junit.jupiter.api.Assertions.fail;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every public method, with seeded arguments that are mostly unfit. */
class BadInputTest {
  // No size between tiny and impossible, which would really be allocated.
  private static final long[] NUMBERS = {0, 0, 1, 1, 1, 2, 2, 3, -1, -1, -2, 40,
      (1L << 54) + Integer.MIN_VALUE, 1L << 53, Long.MAX_VALUE, Long.MIN_VALUE};
  // These change the settings of the process.
  private static final Set<String> LEFT_OUT = Set.of("setNumThreads", "setDataType");

  private final SplittableRandom random = new SplittableRandom(9);
  // Arrays are cut from the middle of these, whose rims must stay 7.
  private final List<INDArray> fields = new ArrayList<>();

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private long number() {
    return NUMBERS[random.nextInt(NUMBERS.length)];
  }

  private INDArray array() {
    INDArray inner = pick(fields).get(interval(1, 4), interval(1, 4));
    INDArray x = pick(List.of(inner, inner, inner.transpose(), inner.getRow(2), inner.getColumn(0),
        inner.get(interval(2, -1, -1), newAxis()), inner.get(point(0), point(0)),
        inner.get(interval(3, 3)), inner.getRow(0, true)));
    if (random.nextInt(30) == 0) {
      x.close();
    }
    return x;
  }

  private Object argument(Class<?> type) {
    if (!type.isPrimitive() && random.nextInt(12) == 0) {
      return null;
    }
    if (type.isArray()) {
      Object list = Array.newInstance(type.getComponentType(), random.nextInt(4));
      for (int i = 0; i < Array.getLength(list); i++) {
        Array.set(list, i, argument(type.getComponentType()));
      }
      return list;
    }
    return switch (type.getSimpleName()) {
      case "long", "Number" -> number();
      case "int", "Integer" -> (int) number();
      case "short" -> (short) number();
      case "byte" -> (byte) number();
      case "float" -> (float) number();
      case "double" -> random.nextInt(8) == 0 ? Double.NaN : (double) number();
      case "boolean" -> random.nextBoolean();
      case "char" -> pick(List.of('c', 'f', 'k'));
      case "DataType" -> pick(List.of(DataType.values()));
      case "INDArray", "Object" -> array();
      case "Collection" -> Arrays.asList(array(), (INDArray) argument(INDArray.class));
      case "UpdateOp" -> pick(List.of(UpdateOp.values()));
      case "Random" -> Nd4j.getRandom();
      case "Buffer", "ByteBuffer" -> Scratch.direct(random.nextInt(80));
      case "INDArrayIndex" -> pick(List.of(all(), newAxis(), point(number()), indices(number()),
          interval(number(), number() | 1, number(), random.nextBoolean())));
      default -> null;
    };
  }

  @ParameterizedTest
  @ValueSource(classes =
      {INDArray.class, Nd4j.class, Transforms.class, BlasWrapper.class, OpExecutioner.class})
  void throwsOnlyWhatIsDocumentedAndWritesNothingOutsideItsOperands(Class<?> owner)
      throws Exception {
    for (DataType type : List.of(DataType.FLOAT, DataType.FLOAT, DataType.INT, DataType.UBYTE)) {
      fields.add(Nd4j.valueArrayOf(shape(5, 5), 7, type));
    }
    List<Method> methods = Arrays.stream(owner.getMethods())
        .filter(m -> m.getDeclaringClass() != Object.class && m.getExceptionTypes().length == 0)
        .filter(m -> !LEFT_OUT.contains(m.getName()))
        .sorted(Comparator.comparing(Method::toString)).toList();
    for (Method method : methods) {
      for (int i = onHost() ? 50 : 10; i > 0; i--) {
        Object[] arguments =
            Arrays.stream(method.getParameterTypes()).map(this::argument).toArray();
        try {
          Object receiver = owner == INDArray.class ? array()
              : owner == BlasWrapper.class ? Nd4j.getBlasWrapper() : Nd4j.getExecutioner();
          if (method.invoke(receiver, arguments) instanceof AutoCloseable result) {
            result.close();
          }
        } catch (InvocationTargetException e) {
          assertDocumented(method, e.getCause());
        }
      }
    }
    for (INDArray field : fields) {
      field.get(interval(1, 4), interval(1, 4)).assign(7);
      assertHolds(field, table(25, i -> 7));
    }
  }

  private static void assertDocumented(Method method, Throwable thrown) {
    Set<Class<?>> documented = Set.of(IllegalArgumentException.class, IllegalStateException.class,
        IndexOutOfBoundsException.class, OutOfMemoryError.class,
        UnsupportedOperationException.class);
    if (!documented.contains(thrown.getClass()) || thrown.getMessage() == null) {
      fail(method.toString(), thrown);
    }
  }
}
