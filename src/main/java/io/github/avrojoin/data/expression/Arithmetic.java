package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/** The operators and functions of numbers. Untyped text is an exact number of any scale. */
final class Arithmetic {
  private Arithmetic() {}

  static Term operate(Operation operation, Term left, Term right) {
    Term a = Casts.asNumber(left);
    Term b = Casts.asNumber(right);
    ValueType common =
        operation == Operation.DIVIDE ? ValueType.DOUBLE : a.type().widened(b.type());
    if (common.family() == Family.FLOATING) {
      return Casts.to(
          Term.strict(
              List.of(asDouble(a, common), asDouble(b, common)),
              ValueType.DOUBLE,
              (in, out) -> floating(operation, in[0].longs, in[1].longs, out, common)),
          common);
    }
    ValueType result =
        common.kind() == Kind.DECIMAL ? decimalResult(operation, a.type(), b.type()) : common;
    return Term.strict(
        List.of(a, b), result, new ExactOperation(operation, a.type(), b.type(), result));
  }

  private static Term asDouble(Term number, ValueType floating) {
    return Casts.to(Casts.to(number, floating), ValueType.DOUBLE);
  }

  private static ValueType decimalResult(Operation operation, ValueType a, ValueType b) {
    if (operation != Operation.MULTIPLY) {
      return ValueType.decimal(
          Math.max(a.wholeDigits(), b.wholeDigits()) + (operation == Operation.REMAINDER ? 0 : 1),
          Math.max(a.scale(), b.scale()),
          a,
          b);
    }
    if (a.scale() + b.scale() > Limits.NUMBER_DIGITS) {
      throw new Mistake(
          "The product has more places than the limit of "
              + Display.number(Limits.NUMBER_DIGITS)
              + ".");
    }
    return ValueType.decimal(a.wholeDigits() + b.wholeDigits(), a.scale() + b.scale(), a, b);
  }

  private static void floating(Operation operation, long[] a, long[] b, Flat out, ValueType type) {
    boolean single = type.kind() == Kind.FLOAT;
    boolean divides = operation == Operation.DIVIDE || operation == Operation.REMAINDER;
    long[] to = out.longs;
    for (int row = 0, count = out.size(); row < count; row++) {
      double x = Double.longBitsToDouble(a[row]);
      double y = Double.longBitsToDouble(b[row]);
      double result =
          operation == Operation.MULTIPLY
              ? x * y
              : operation == Operation.ADD
                  ? x + y
                  : operation == Operation.SUBTRACT
                      ? x - y
                      : operation == Operation.DIVIDE ? x / y : x % y;
      to[row] = Double.doubleToLongBits(result);
      if (divides && y == 0) {
        out.setNull(row);
      } else if (Double.isInfinite(single ? (float) result : result)
          && Double.isFinite(x)
          && Double.isFinite(y)) {
        throw overflow(x, operation, y, type);
      }
    }
  }

  static ValueFault overflow(Number x, Operation operation, Number y, ValueType type) {
    return NumberCasts.overflow(
        NumberCasts.shown(x) + " " + operation.spelling() + " " + NumberCasts.shown(y), type);
  }

  static Term negate(Term argument) {
    return sameType(argument, value -> -value, BigDecimal::negate, value -> -value);
  }

  static Term abs(Term argument) {
    return sameType(argument, Math::abs, BigDecimal::abs, Math::abs);
  }

  static Term keepSign(Term argument) {
    Term number = Casts.asNumber(argument);
    return Casts.to(number, number.type());
  }

  private static Term sameType(
      Term argument,
      LongUnaryOperator unscaled,
      UnaryOperator<BigDecimal> exact,
      DoubleUnaryOperator floating) {
    Term number = Casts.asNumber(argument);
    if (number.type().family() == Family.FLOATING) {
      return ofFloating(number, floating);
    }
    Exacts numbers = new Exacts(number.type());
    return Casts.map(
        number,
        number.type(),
        (in, row, out) -> {
          if (!numbers.trySet(
              out, row, unscaled.applyAsLong(numbers.unscaled(in, row)), numbers.scale)) {
            numbers.set(out, row, exact.apply(numbers.get(in, row)));
          }
        });
  }

  private static Term ofFloating(Term number, DoubleUnaryOperator function) {
    boolean single = number.type().kind() == Kind.FLOAT;
    return Casts.to(
        Casts.map(
            number,
            ValueType.DOUBLE,
            (in, row, out) ->
                out.longs[row] =
                    Double.doubleToLongBits(
                        function.applyAsDouble(NumberCasts.floating(in, row, single)))),
        number.type());
  }

  /** Rounds to so many places, which a decimal's type then has. */
  static Term round(Term argument, long places, RoundingMode mode) {
    if (Math.abs(places) > Limits.NUMBER_DIGITS) {
      throw new Mistake(
          "The places are past the limit of " + Display.number(Limits.NUMBER_DIGITS) + ".");
    }
    Term number = Casts.asNumber(argument);
    ValueType type = number.type();
    if (type.family() == Family.FLOATING) {
      return ofFloating(
          number,
          switch (mode) {
            case FLOOR -> Math::floor;
            case CEILING -> Math::ceil;
            default -> value -> round(value, places);
          });
    }
    int scale = (int) Math.max(0, places);
    ValueType result =
        type.kind() == Kind.DECIMAL && places < type.scale()
            ? ValueType.decimal(type.wholeDigits() + 1, scale, type)
            : type;
    Exacts source = new Exacts(type);
    Exacts target = new Exacts(result);
    return Casts.map(
        number,
        result,
        (in, row, out) -> {
          long unscaled = source.unscaled(in, row);
          int kept = Math.min(scale, source.scale);
          if (places < 0
              || !target.trySet(
                  out, row, Exacts.rescaled(unscaled, source.scale, kept, mode), kept)) {
            BigDecimal value = source.get(in, row);
            target.set(
                out,
                row,
                value.scale() <= places
                    ? value
                    : value.setScale((int) places, mode).setScale(scale));
          }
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
}
