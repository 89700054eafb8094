package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Casts between numbers and booleans, rounding as DuckDB does. */
final class NumberCasts {
  private NumberCasts() {}

  static Term.Unary between(ValueType from, ValueType to) {
    if (from.family() == ValueType.Family.BOOLEAN) {
      Term.Unary fromInt = between(ValueType.INT, to);
      return value -> fromInt.apply((Boolean) value ? 1L : 0L);
    }
    boolean isInt = to.kind() == Kind.INT;
    return switch (to.kind()) {
      case BOOLEAN ->
          value ->
              value instanceof BigDecimal exact
                  ? exact.signum() != 0
                  : ((Number) value).doubleValue() != 0;
      case DOUBLE -> value -> ((Number) value).doubleValue();
      case FLOAT ->
          value -> {
            double single = ((Number) value).floatValue();
            if (Double.isInfinite(single) && Double.isFinite(((Number) value).doubleValue())) {
              throw overflow(value, to);
            }
            return single;
          };
      case BIG_DECIMAL -> value -> exact(value, to);
      case DECIMAL -> {
        int scale = to.scale();
        int wholeDigits = to.wholeDigits();
        double factor = BigDecimal.TEN.pow(scale).doubleValue();
        yield value -> {
          BigDecimal rounded =
              value instanceof Double real
                  ? scaled(real, scale, factor, to)
                  : exact(value, to).setScale(scale, RoundingMode.HALF_UP);
          if (!fits(rounded, wholeDigits)) {
            throw overflow(value, to);
          }
          return rounded;
        };
      }
      default ->
          value -> {
            long whole = value instanceof Long same ? same : rounded(value, to);
            if (isInt && whole != (int) whole) {
              throw overflow(value, to);
            }
            return whole;
          };
    };
  }

  static boolean fits(BigDecimal value, int wholeDigits) {
    return value.precision() - value.scale() <= wholeDigits || value.signum() == 0;
  }

  private static long rounded(Object value, ValueType to) {
    BigDecimal whole =
        value instanceof Double real && Double.isFinite(real)
            ? new BigDecimal(Math.rint(real))
            : exact(value, to).setScale(0, RoundingMode.HALF_UP);
    if (whole.toBigInteger().bitLength() >= Long.SIZE) {
      throw overflow(value, to);
    }
    return whole.longValue();
  }

  private static BigDecimal exact(Object value, ValueType to) {
    if (value instanceof Double real) {
      if (!Double.isFinite(real)) {
        throw overflow(value, to);
      }
      return BigDecimal.valueOf(real);
    }
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
  }

  static ValueFault overflow(Object value, ValueType type) {
    return new ValueFault(shown(value) + " is out of range for " + type);
  }

  static String shown(Object value) {
    return Display.cut(
        value instanceof BigDecimal exact ? exact.toPlainString() : value.toString(), 200);
  }

  static long whole(BigDecimal value) {
    try {
      return value.longValueExact();
    } catch (ArithmeticException e) {
      throw new ValueFault(shown(value) + " is not a whole number that fits a long");
    }
  }

  /**
   * A float is scaled in its own arithmetic before it is rounded, so 1.005 gives 1.00 and 0.125
   * gives 0.13.
   */
  private static BigDecimal scaled(double value, int scale, double factor, ValueType to) {
    if (!Double.isFinite(value * factor)) {
      throw overflow(value, to);
    }
    return new BigDecimal(
        new BigDecimal(value * factor).setScale(0, RoundingMode.HALF_UP).unscaledValue(), scale);
  }
}
