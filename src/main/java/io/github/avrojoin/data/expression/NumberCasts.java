package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.util.List;

/** Casts between numbers and booleans, rounding as DuckDB does. */
final class NumberCasts {
  private NumberCasts() {}

  static double floating(Flat values, int row, boolean single) {
    return single
        ? Float.intBitsToFloat((int) values.longs[row])
        : Double.longBitsToDouble(values.longs[row]);
  }

  private static long bits(float value) {
    return Integer.toUnsignedLong(Float.floatToIntBits(value));
  }

  static Casts.Cast between(ValueType from, ValueType to) {
    if (from.family() == ValueType.Family.FLOATING) {
      return fromFloating(from.kind() == Kind.FLOAT, to);
    }
    Exacts source = new Exacts(from);
    Exacts target = new Exacts(to);
    return switch (to.kind()) {
      case BOOLEAN -> (in, row, out) -> out.longs[row] = Math.abs(source.get(in, row).signum());
      case DOUBLE ->
          (in, row, out) -> out.longs[row] = Double.doubleToLongBits(source.asDouble(in, row));
      case FLOAT ->
          (in, row, out) -> {
            BigDecimal value = source.get(in, row);
            if (Float.isInfinite(value.floatValue()) && Double.isFinite(value.doubleValue())) {
              throw overflow(shown(value), to);
            }
            out.longs[row] = bits(value.floatValue());
          };
      default ->
          (in, row, out) -> {
            if (!target.trySet(out, row, source.unscaled(in, row), source.scale)) {
              target.set(out, row, source.get(in, row));
            }
          };
    };
  }

  private static Casts.Cast fromFloating(boolean single, ValueType to) {
    Exacts target = new Exacts(to);
    int scale = to.scale();
    double factor = BigDecimal.TEN.pow(scale).doubleValue();
    return switch (to.kind()) {
      case BOOLEAN -> (in, row, out) -> out.longs[row] = floating(in, row, single) != 0 ? 1 : 0;
      case DOUBLE ->
          (in, row, out) -> out.longs[row] = Double.doubleToLongBits(floating(in, row, single));
      case FLOAT ->
          (in, row, out) -> {
            double value = floating(in, row, single);
            if (Float.isInfinite((float) value) && Double.isFinite(value)) {
              throw overflow(shown(value), to);
            }
            out.longs[row] = bits((float) value);
          };
      case BIG_DECIMAL ->
          (in, row, out) ->
              target.set(out, row, BigDecimal.valueOf(finite(floating(in, row, single), 1, to)));
      // A float is scaled in its own arithmetic before it is rounded, so 1.005 gives 1.00 and 0.125
      // gives 0.13.
      case DECIMAL ->
          (in, row, out) -> {
            double value = floating(in, row, single);
            target.set(
                out,
                row,
                new BigDecimal(finite(value, factor, to)).scaleByPowerOfTen(-scale),
                value);
          };
      default ->
          (in, row, out) -> {
            double value = floating(in, row, single);
            double whole = Math.rint(finite(value, 1, to));
            if (Math.abs(whole) >= Long.MAX_VALUE / 2.0
                || !target.trySet(out, row, (long) whole, 0)) {
              target.set(out, row, new BigDecimal(whole), value);
            }
          };
    };
  }

  private static double finite(double value, double factor, ValueType to) {
    if (!Double.isFinite(value * factor)) {
      throw overflow(shown(value), to);
    }
    return value * factor;
  }

  /** Exact numbers as doubles, which every division needs. */
  static Term.Kernel toDoubles(ValueType from) {
    Exacts source = new Exacts(from);
    return (in, out) -> {
      Flat values = in[0];
      long[] to = out.longs;
      boolean[] nulls = out.nulls;
      for (int row = 0, count = out.size(); row < count; row++) {
        if (!nulls[row]) {
          to[row] = Double.doubleToRawLongBits(source.asDouble(values, row));
        }
      }
    };
  }

  /**
   * Text as exact numbers, which all arithmetic on untyped text needs. {@code slow} reads the
   * unusual ones.
   */
  static Term.Kernel parsing(ValueFormat format, Casts.Cast slow) {
    QuickNumber quick = new QuickNumber(format);
    Exacts target = new Exacts(ValueType.EXACT);
    ByteSlice text = new ByteSlice();
    return (in, out) -> {
      Flat values = in[0];
      boolean[] nulls = out.nulls;
      for (int row = 0, count = out.size(); row < count; row++) {
        if (!nulls[row]
            && !target.trySet(out, row, quick.unscaled(values.get(row, text)), quick.scale)) {
          slow.apply(values, row, out);
        }
      }
    };
  }

  static ValueFault overflow(String shown, ValueType type) {
    return new ValueFault(Display.cut(shown, 200) + " is out of range for " + type);
  }

  static String shown(Number value) {
    return Display.cut(
        value instanceof BigDecimal exact ? exact.toPlainString() : value.toString(), 200);
  }

  /** Computed numbers where whole ones are needed. */
  static Term whole(Term number) {
    Exacts source = new Exacts(number.type());
    return Term.byRow(
        List.of(number),
        ValueType.LONG,
        (in, row, out) -> {
          BigDecimal value = source.get(in[0], row);
          try {
            out.longs[row] = value.longValueExact();
          } catch (ArithmeticException e) {
            throw new ValueFault(shown(value) + " is not a whole number that fits a long");
          }
        });
  }
}
