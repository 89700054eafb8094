package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The operators and functions of numbers. Untyped text is an exact number of any scale. */
final class Arithmetic {
  private Arithmetic() {}

  static Term operate(String operator, Term left, Term right) {
    Term a = Casts.asNumber(left);
    Term b = Casts.asNumber(right);
    ValueType common = operator.equals("/") ? ValueType.DOUBLE : a.type().widened(b.type());
    char sign = operator.charAt(0);
    if (common.family() == Family.FLOATING) {
      boolean single = common.kind() == Kind.FLOAT;
      return Casts.to(a, common)
          .combine(
              Casts.to(b, common),
              common,
              (x, y) -> floating(sign, (Double) x, (Double) y, single, common));
    }
    if (common.family() == Family.WHOLE) {
      boolean isInt = common.kind() == Kind.INT;
      return a.combine(b, common, (x, y) -> whole(sign, (Long) x, (Long) y, isInt, common));
    }
    boolean unbounded = common.kind() == Kind.BIG_DECIMAL;
    ValueType result = unbounded ? common : decimalResult(sign, a.type(), b.type());
    int wholeDigits = unbounded ? Limits.NUMBER_DIGITS : result.wholeDigits();
    return asExact(a)
        .combine(
            asExact(b),
            result,
            (x, y) -> exact(sign, (BigDecimal) x, (BigDecimal) y, wholeDigits, result));
  }

  private static Term asExact(Term number) {
    return number.type().family() == Family.DECIMAL ? number : Casts.to(number, ValueType.EXACT);
  }

  private static ValueType decimalResult(char sign, ValueType a, ValueType b) {
    if (sign == '*' && a.scale() + b.scale() > Limits.NUMBER_DIGITS) {
      throw new Mistake(
          "The product has more places than the limit of "
              + Display.number(Limits.NUMBER_DIGITS)
              + ".");
    }
    return sign == '*'
        ? ValueType.decimal(a.wholeDigits() + b.wholeDigits(), a.scale() + b.scale(), a, b)
        : ValueType.decimal(
            Math.max(a.wholeDigits(), b.wholeDigits()) + (sign == '%' ? 0 : 1),
            Math.max(a.scale(), b.scale()),
            a,
            b);
  }

  private static @Nullable Double floating(
      char sign, double x, double y, boolean single, ValueType type) {
    if (y == 0 && (sign == '/' || sign == '%')) {
      return null;
    }
    double wide =
        switch (sign) {
          case '+' -> x + y;
          case '-' -> x - y;
          case '*' -> x * y;
          case '/' -> x / y;
          default -> x % y;
        };
    double result = single ? (float) wide : wide;
    if (Double.isInfinite(result) && Double.isFinite(x) && Double.isFinite(y)) {
      throw overflow(x, sign, y, type);
    }
    return result;
  }

  private static @Nullable Long whole(char sign, long x, long y, boolean isInt, ValueType type) {
    if (y == 0 && sign == '%') {
      return null;
    }
    try {
      long result =
          switch (sign) {
            case '+' -> Math.addExact(x, y);
            case '-' -> Math.subtractExact(x, y);
            case '*' -> Math.multiplyExact(x, y);
            default -> x % y;
          };
      return isInt ? Math.toIntExact(result) : result;
    } catch (ArithmeticException e) {
      throw overflow(x, sign, y, type);
    }
  }

  private static @Nullable BigDecimal exact(
      char sign, BigDecimal x, BigDecimal y, int wholeDigits, ValueType type) {
    if (sign == '%' && y.signum() == 0) {
      return null;
    }
    BigDecimal result =
        switch (sign) {
          case '+' -> x.add(y);
          case '-' -> x.subtract(y);
          case '*' -> x.multiply(y);
          default -> x.remainder(y).setScale(Math.max(x.scale(), y.scale()));
        };
    if (!NumberCasts.fits(result, wholeDigits) || result.scale() > Limits.NUMBER_DIGITS) {
      throw overflow(x, sign, y, type);
    }
    return result;
  }

  private static ValueFault overflow(Object x, char sign, Object y, ValueType type) {
    return NumberCasts.overflow(
        NumberCasts.shown(x) + " " + sign + " " + NumberCasts.shown(y), type);
  }

  /** A function that keeps its argument's type, given for exact numbers and for floats. */
  static Term sameType(
      Term argument, UnaryOperator<BigDecimal> exact, DoubleUnaryOperator floating) {
    return apply(argument, type -> type, exact, floating);
  }

  /** Rounds to so many places, which a decimal's type then has. */
  static Term round(Term argument, long places, RoundingMode mode) {
    if (Math.abs(places) > Limits.NUMBER_DIGITS) {
      throw new Mistake(
          "The places are past the limit of " + Display.number(Limits.NUMBER_DIGITS) + ".");
    }
    int scale = (int) Math.max(0, places);
    return apply(
        argument,
        type ->
            type.kind() == Kind.DECIMAL && places < type.scale()
                ? ValueType.decimal(type.wholeDigits() + 1, scale, type)
                : type,
        value ->
            value.scale() <= places ? value : value.setScale((int) places, mode).setScale(scale),
        switch (mode) {
          case FLOOR -> Math::floor;
          case CEILING -> Math::ceil;
          default -> value -> round(value, places);
        });
  }

  private static double round(double value, long places) {
    double factor = Math.pow(10, (double) Math.abs(places));
    double scaled = places < 0 ? value / factor : value * factor;
    double below = Math.floor(Math.abs(scaled));
    double whole = Math.copySign(Math.abs(scaled) - below >= 0.5 ? below + 1 : below, scaled);
    double result = places < 0 ? whole * factor : whole / factor;
    return Double.isFinite(result) ? result : places < 0 && Double.isFinite(value) ? 0 : value;
  }

  private static Term apply(
      Term argument,
      UnaryOperator<ValueType> resultType,
      UnaryOperator<BigDecimal> exact,
      DoubleUnaryOperator floating) {
    Term number = Casts.asNumber(argument);
    ValueType result = resultType.apply(number.type());
    if (result.family() == Family.FLOATING) {
      return Casts.to(
          number.map(ValueType.DOUBLE, value -> floating.applyAsDouble((Double) value)), result);
    }
    Term changed = asExact(number).map(ValueType.EXACT, value -> exact.apply((BigDecimal) value));
    return Casts.to(changed, result);
  }
}
