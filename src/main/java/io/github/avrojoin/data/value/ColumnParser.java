package io.github.avrojoin.data.value;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.avro.Schema;

/**
 * Parses a column of text into a vector of some type. The usual spellings take a loop of their own,
 * and all others the type's {@link Parser}. For one thread.
 */
public final class ColumnParser {
  /** A double holds so many digits exactly, and so one division rounds as a parser must. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] TENS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final Schema value;
  private final Kind kind;
  private final ValueFormat valueFormat;
  private final Parser parser;
  private final FieldCodec codec;
  private final boolean inLongs;

  /** A simple number is of the type if its size is below this. */
  private final long bound;

  private final ByteSlice cell = new ByteSlice();
  private final ByteBuilder encoded = new ByteBuilder(32);
  private final Flat one = new Flat();
  private final int[] start = {0};
  private final int[] end = {0};

  public ColumnParser(Schema type, ValueFormat valueFormat) {
    this.valueFormat = valueFormat;
    value = Types.valueType(type);
    kind = Kind.of(value);
    parser = Parsers.of(type, valueFormat);
    codec = new FieldCodec(type);
    inLongs = Flat.holdsLongs(type);
    bound =
        kind == Kind.INT
            ? 1L << (Integer.SIZE - 1)
            : kind == Kind.DECIMAL
                ? BigInteger.TEN.pow(Math.min(18, Types.precision(value))).longValue()
                : Long.MAX_VALUE;
  }

  /**
   * Fills a vector up to the first text that is no value of the type, and gives the number of rows
   * before it.
   */
  public int parse(Flat text, Flat into) {
    int rows = text.size();
    into.reset(rows, inLongs);
    if (inLongs) {
      parseSimple(text, into.longs);
    }
    for (int row = 0; row < rows; row++) {
      if (text.nulls[row]) {
        into.setNull(row);
      } else if ((!inLongs || into.longs[row] == Numbers.NOT_SIMPLE)
          && !parseOne(text, row, into)) {
        into.truncate(row);
        return row;
      }
    }
    return rows;
  }

  /** Sets each long to its value, or to {@link Numbers#NOT_SIMPLE}. */
  private void parseSimple(Flat text, long[] to) {
    if (kind == Kind.INT || kind == Kind.LONG || kind == Kind.DECIMAL) {
      parseUnscaled(
          text,
          kind == Kind.DECIMAL ? Types.scale(value) : 0,
          valueFormat.decimalComma(),
          bound,
          to);
    } else if (kind == Kind.DOUBLE && valueFormat.numberFormat() == null) {
      parseDoubles(text, valueFormat.decimalComma() ? ',' : '.', to);
    } else if (kind == Kind.DATE && valueFormat.dateFormat() == null) {
      parseDates(text, to);
    } else if ((kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP)
        && valueFormat.timestampFormat() == null) {
      parseTimestamps(text, Types.secondDigits(value), kind == Kind.TIMESTAMP, to);
    } else {
      Arrays.fill(to, 0, text.size(), Numbers.NOT_SIMPLE);
    }
  }

  private static void parseUnscaled(
      Flat text, int scale, boolean decimalComma, long bound, long[] to) {
    byte[] bytes = text.bytes;
    int[] starts = text.starts;
    int[] ends = text.ends;
    for (int row = 0, rows = text.size(); row < rows; row++) {
      long number = Numbers.unscaled(bytes, starts[row], ends[row], scale, decimalComma);
      to[row] = Math.abs(number) < bound ? number : Numbers.NOT_SIMPLE;
    }
  }

  private static void parseDoubles(Flat text, char point, long[] to) {
    byte[] bytes = text.bytes;
    int[] starts = text.starts;
    int[] ends = text.ends;
    for (int row = 0, rows = text.size(); row < rows; row++) {
      to[row] = doubleBits(bytes, starts[row], ends[row], point);
    }
  }

  private static long doubleBits(byte[] bytes, int from, int to, char point) {
    int first = from < to && bytes[from] == '-' ? from + 1 : from;
    int places = 0;
    long digits = 0;
    if (first == to || to - first > EXACT_DIGITS) {
      return Numbers.NOT_SIMPLE;
    }
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (bytes[at] == point && places == 0 && at > first && at < to - 1) {
        places = to - at - 1;
      } else {
        return Numbers.NOT_SIMPLE;
      }
    }
    double size = (double) digits / TENS[places];
    return Double.doubleToRawLongBits(first > from ? -size : size);
  }

  private static void parseDates(Flat text, long[] to) {
    byte[] bytes = text.bytes;
    int[] starts = text.starts;
    int[] ends = text.ends;
    for (int row = 0, rows = text.size(); row < rows; row++) {
      to[row] = IsoTimes.epochDay(bytes, starts[row], ends[row]);
    }
  }

  private static void parseTimestamps(Flat text, int digits, boolean mayEndInZ, long[] to) {
    byte[] bytes = text.bytes;
    int[] starts = text.starts;
    int[] ends = text.ends;
    for (int row = 0, rows = text.size(); row < rows; row++) {
      to[row] = IsoTimes.timestamp(bytes, starts[row], ends[row], digits, mayEndInZ);
    }
  }

  private boolean parseOne(Flat text, int row, Flat into) {
    encoded.clear();
    try {
      parser.parse(text.get(row, cell), encoded);
    } catch (BadValueException e) {
      return false;
    }
    codec.decode(encoded.reserve(Flat.SPARE_BYTES), start, 1, one, end);
    into.copy(row, one, 0);
    return true;
  }
}
