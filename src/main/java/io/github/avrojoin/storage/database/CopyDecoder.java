package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns the messages of PostgreSQL's binary COPY, one for each row, into rows in Avro's encoding.
 */
final class CopyDecoder {
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** The signature and the flags, which the length of an extension follows. */
  private static final int HEADER_BYTES = 15;

  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** PostgreSQL counts from 2000. */
  private static final long EPOCH_DAY = 10_957;

  private static final int LONG_DIGITS = 18;
  private static final long[] TENS =
      LongStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();
  private static final int NEGATIVE = 0x4000;
  private static final int NOT_A_NUMBER = 0xC000;
  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

  /** A type, with what the loop would otherwise look up for each value. */
  private record Field(Schema type, Kind kind, int precision, int scale, @Nullable Field element) {
    static Field of(Schema type) {
      Kind kind = Kind.of(type);
      return new Field(
          type,
          kind,
          kind == Kind.DECIMAL ? Types.precision(type) : 0,
          kind == Kind.DECIMAL ? Types.scale(type) : 0,
          kind == Kind.ARRAY ? of(Types.valueType(type.getElementType())) : null);
    }
  }

  private final List<DatabaseColumn> columns;

  /** Null for a column that is not sent. */
  private final @Nullable Field[] fields;

  private final RowSink sink;
  private final ByteBuilder row = new ByteBuilder();
  private final ByteSlice view = new ByteSlice();
  private boolean sawHeader;

  CopyDecoder(List<DatabaseColumn> columns, Set<Integer> sent, RowSink sink) {
    this.columns = columns;
    this.sink = sink;
    fields = new Field[columns.size()];
    sent.forEach(column -> fields[column] = Field.of(columns.get(column).type()));
  }

  void accept(byte[] message) throws IOException {
    int at = sawHeader ? 0 : HEADER_BYTES + Integer.BYTES + intAt(message, HEADER_BYTES);
    sawHeader = true;
    // The trailer is a row of -1 fields.
    if (at == message.length || shortAt(message, at) < 0) {
      return;
    }
    at += Short.BYTES;
    row.clear();
    for (int column = 0; column < fields.length; column++) {
      Field field = fields[column];
      if (field == null) {
        row.add(JdbcValues.NULL);
        continue;
      }
      try {
        at = addNullable(field, message, at);
      } catch (BadValueException misfit) {
        throw columns.get(column).refusal(misfit);
      }
    }
    if (at != message.length) {
      throw new IOException("the server sent a row of another length than its values have");
    }
    sink.accept(view.set(row));
  }

  /** Appends the value whose length is at a place, and gives the place after it. */
  private int addNullable(Field field, byte[] in, int at) {
    int length = intAt(in, at);
    at += Integer.BYTES;
    if (length < 0) {
      row.add(JdbcValues.NULL);
      return at;
    }
    row.add(JdbcValues.VALUE);
    switch (field.kind) {
      case BOOLEAN -> row.add(in[at]);
      case INT -> row.addLong(length == Short.BYTES ? shortAt(in, at) : intAt(in, at));
      case LONG -> row.addLong(longAt(in, at));
      case FLOAT -> row.addLittleEndian(intAt(in, at), Float.BYTES);
      case DOUBLE -> row.addLittleEndian(longAt(in, at), Double.BYTES);
      case DECIMAL, BIG_DECIMAL -> addNumeric(field, in, at);
      case DATE -> row.addLong(date(intAt(in, at)));
      case TIME -> row.addLong(time(longAt(in, at)));
      case TIMESTAMP, LOCAL_TIMESTAMP -> row.addLong(timestamp(longAt(in, at)));
      case UUID_TEXT -> addUuid(in, at);
      case ARRAY -> addArray(requireNonNull(field.element), in, at);
      default -> {
        row.addLong(length);
        row.add(in, at, at + length);
      }
    }
    return at + length;
  }

  private static long date(int days) {
    if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
      throw DatabaseColumn.misfit(days < 0 ? "-infinity" : "infinity");
    }
    return days + EPOCH_DAY;
  }

  private static long time(long micros) {
    if (micros == MICROS_PER_DAY) {
      throw DatabaseColumn.misfit("24:00:00");
    }
    return micros;
  }

  private static long timestamp(long micros) {
    if (micros == Long.MIN_VALUE || micros > Long.MAX_VALUE - EPOCH_DAY * MICROS_PER_DAY) {
      throw DatabaseColumn.misfit(
          micros < 0
              ? "-infinity"
              : micros == Long.MAX_VALUE ? "infinity" : "a time after the year 294246");
    }
    return micros + EPOCH_DAY * MICROS_PER_DAY;
  }

  /**
   * A numeric is the count of its digits, which are to the base 10,000, the power of the first, a
   * sign, a scale and the digits.
   */
  private void addNumeric(Field field, byte[] in, int at) {
    int count = shortAt(in, at) & 0xFFFF;
    int weight = shortAt(in, at + 2);
    int sign = shortAt(in, at + 4) & 0xFFFF;
    int ownScale = shortAt(in, at + 6);
    if (sign != 0 && sign != NEGATIVE) {
      throw DatabaseColumn.misfit(sign == NOT_A_NUMBER ? "NaN" : "an infinity");
    }
    int scale = field.kind == Kind.DECIMAL ? field.scale : ownScale;
    if (ownScale > scale
        || (4 * (weight + 1) + scale > LONG_DIGITS
            && (field.kind != Kind.DECIMAL || field.precision > LONG_DIGITS))) {
      BigInteger digits = BigInteger.ZERO;
      for (int i = 0; i < count; i++) {
        digits =
            digits
                .multiply(BigInteger.valueOf(10_000))
                .add(BigInteger.valueOf(shortAt(in, at + 8 + 2 * i)));
      }
      DatabaseColumn.addDecimal(
          new BigDecimal(sign == 0 ? digits : digits.negate(), 4 * (count - weight - 1))
              .setScale(ownScale, RoundingMode.UNNECESSARY),
          field.type,
          row);
      return;
    }
    long unscaled = 0;
    for (int i = 0, power = 4 * weight + scale; i < count; i++, power -= 4) {
      int digit = shortAt(in, at + 8 + 2 * i);
      unscaled += power >= 0 ? digit * TENS[power] : digit / TENS[-power];
    }
    unscaled = sign == 0 ? unscaled : -unscaled;
    if (field.kind == Kind.DECIMAL) {
      Decimals.add(unscaled, 0, row);
    } else {
      Decimals.addWithScale(BigDecimal.valueOf(unscaled, scale), row);
    }
  }

  private void addUuid(byte[] in, int at) {
    row.addLong(36);
    byte[] out = row.reserve(36);
    int to = row.length();
    for (int i = 0; i < 16; i++) {
      if (i == 4 || i == 6 || i == 8 || i == 10) {
        out[to++] = '-';
      }
      out[to++] = HEX[(in[at + i] >> 4) & 15];
      out[to++] = HEX[in[at + i] & 15];
    }
    row.setLength(to);
  }

  /**
   * An array is the count of its dimensions, flags, its elements' type, the size and first index of
   * each dimension, and the elements.
   */
  private void addArray(Field element, byte[] in, int at) {
    int dimensions = intAt(in, at);
    if (dimensions > 1) {
      throw DatabaseColumn.misfit("an array of " + dimensions + " dimensions");
    }
    int count = dimensions == 0 ? 0 : intAt(in, at + 12);
    if (count > 0) {
      row.addLong(count);
    }
    at += 20;
    for (int i = 0; i < count; i++) {
      at = addNullable(element, in, at);
    }
    row.add(0);
  }

  private static short shortAt(byte[] in, int at) {
    return (short) SHORTS.get(in, at);
  }

  private static int intAt(byte[] in, int at) {
    return (int) INTS.get(in, at);
  }

  private static long longAt(byte[] in, int at) {
    return (long) LONGS.get(in, at);
  }
}
