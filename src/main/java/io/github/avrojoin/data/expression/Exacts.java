package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * Reads and writes the vectors of one type as exact numbers: as longs with a scale where they fit,
 * and else as {@link BigDecimal}. A time counts in seconds. For one thread.
 */
public final class Exacts {
  /** Stands for a value that needs a {@link BigDecimal}. Every operation here passes it on. */
  static final long TOO_LARGE = Long.MIN_VALUE;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(19).toArray();
  private static final long EXACT_IN_DOUBLE = 1L << 52;
  private final ValueType type;
  private final ByteSlice in = new ByteSlice();
  private final ByteSlice digits = new ByteSlice();
  private final boolean isWhole;
  private final int wholeDigits;

  /** Whether each value has its own scale. */
  final boolean scaleVaries;

  /** The largest unscaled long of the type. */
  final long most;

  /** That of the type or, if it varies, of the value last read. */
  int scale;

  public Exacts(ValueType type) {
    this.type = type;
    Kind kind = type.kind();
    scaleVaries = kind == Kind.BIG_DECIMAL;
    isWhole = type.family() == ValueType.Family.WHOLE;
    scale =
        kind == Kind.TIME || type.family() == ValueType.Family.TIMESTAMP
            ? Types.secondDigits(type.schema())
            : type.scale();
    wholeDigits = scaleVaries ? Limits.NUMBER_DIGITS : type.wholeDigits();
    most =
        kind == Kind.INT
            ? Integer.MAX_VALUE
            : kind == Kind.DECIMAL && wholeDigits + scale < POWERS.length
                ? POWERS[wholeDigits + scale] - 1
                : Long.MAX_VALUE;
  }

  /** Ten to this power, or {@link #TOO_LARGE}. */
  static long power(int exponent) {
    return exponent < POWERS.length ? POWERS[exponent] : TOO_LARGE;
  }

  static long times(long a, long b) {
    long product = a * b;
    return a == TOO_LARGE || b == TOO_LARGE || Math.multiplyHigh(a, b) != product >> 63
        ? TOO_LARGE
        : product;
  }

  static long plus(long a, long b) {
    long sum = a + b;
    return a == TOO_LARGE || b == TOO_LARGE || ((a ^ sum) & (b ^ sum)) < 0 ? TOO_LARGE : sum;
  }

  /** An unscaled value with so many more places. */
  static long raised(long unscaled, int places) {
    return places == 0 ? unscaled : times(unscaled, power(places));
  }

  /**
   * An unscaled value at another scale. It rounds to the floor, to the ceiling, or else half up.
   */
  static long rescaled(long unscaled, int from, int to, RoundingMode mode) {
    if (to >= from) {
      return raised(unscaled, to - from);
    }
    long unit = power(from - to);
    if (unscaled == TOO_LARGE || unit == TOO_LARGE) {
      return TOO_LARGE;
    }
    long rest = unscaled % unit;
    boolean away =
        mode == RoundingMode.FLOOR
            ? rest < 0
            : mode == RoundingMode.CEILING ? rest > 0 : 2 * Math.abs(rest) >= unit;
    return unscaled / unit + (away ? Long.signum(rest) : 0);
  }

  /** The nearest double, if one division gives it; else NaN. */
  static double quotient(long unscaled, int scale) {
    return unscaled > -EXACT_IN_DOUBLE && unscaled < EXACT_IN_DOUBLE && scale < POWERS.length
        ? (double) unscaled / (double) POWERS[scale]
        : Double.NaN;
  }

  /** A value's digits without the point, or {@link #TOO_LARGE}. It sets {@link #scale}. */
  long unscaled(Flat values, int row) {
    if (values.inLongs()) {
      return values.longs[row];
    }
    values.get(row, in);
    if (!scaleVaries) {
      return in.length() <= Long.BYTES ? in.asBigEndian() : TOO_LARGE;
    }
    in.takeSized(digits);
    int own = in.takeInt();
    boolean isSmall = digits.length() <= Long.BYTES && own >= 0 && own < POWERS.length;
    scale = isSmall ? own : 0;
    return isSmall ? digits.asBigEndian() : TOO_LARGE;
  }

  /** The value of a row that is not null. */
  public BigDecimal get(Flat values, int row) {
    long unscaled = unscaled(values, row);
    if (unscaled != TOO_LARGE) {
      return BigDecimal.valueOf(unscaled, scale);
    }
    if (!scaleVaries) {
      return new BigDecimal(values.unscaled(row), scale);
    }
    ByteBuilder encoded = new ByteBuilder();
    values.get(row, in).copySizedTo(encoded);
    return Printers.takeBigDecimal(encoded.slice());
  }

  double asDouble(Flat values, int row) {
    double near = quotient(unscaled(values, row), scale);
    return Double.isNaN(near) ? get(values, row).doubleValue() : near;
  }

  /**
   * Sets a row, rounded half up to the type's scale, unless that takes more than a long or the type
   * has.
   */
  boolean trySet(Flat out, int row, long unscaled, int ownScale) {
    long value = scaleVaries ? unscaled : rescaled(unscaled, ownScale, scale, RoundingMode.HALF_UP);
    if (value == TOO_LARGE || Math.abs(value) > most) {
      return false;
    }
    if (scaleVaries) {
      ByteBuilder encoded = out.start(row);
      Decimals.add(value, 0, encoded);
      encoded.addLong(ownScale);
      out.end(row);
    } else {
      out.setUnscaled(row, value);
    }
    return true;
  }

  /** Whether the type has room for a value that needs no rounding. */
  boolean fits(BigDecimal value) {
    if (isWhole) {
      return value.toBigInteger().bitLength()
          < (most == Integer.MAX_VALUE ? Integer.SIZE : Long.SIZE);
    }
    return (value.precision() - value.scale() <= wholeDigits || value.signum() == 0)
        && value.scale() <= Limits.NUMBER_DIGITS;
  }

  /** Sets a row, rounded half up to the type's scale. A fault names {@code original}. */
  void set(Flat out, int row, BigDecimal value, Number original) {
    if (scaleVaries) {
      ByteBuilder encoded = out.start(row);
      Decimals.add(value, 0, encoded);
      encoded.addLong(value.scale());
      out.end(row);
      return;
    }
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    if (!fits(rounded)) {
      throw NumberCasts.overflow(NumberCasts.shown(original), type);
    }
    out.setUnscaled(row, rounded.unscaledValue());
  }

  void set(Flat out, int row, BigDecimal value) {
    set(out, row, value, value);
  }

  /** The sign of one value less another, which is read by {@code other}. */
  int compare(Flat a, int aRow, Exacts other, Flat b, int bRow) {
    long x = unscaled(a, aRow);
    int xScale = scale;
    long y = other.unscaled(b, bRow);
    int common = Math.max(xScale, other.scale);
    x = raised(x, common - xScale);
    y = raised(y, common - other.scale);
    return x == TOO_LARGE || y == TOO_LARGE
        ? get(a, aRow).compareTo(other.get(b, bRow))
        : Long.compare(x, y);
  }
}
