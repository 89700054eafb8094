package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.GivenTimes;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes what turns stored values into those of their Avro type. */
final class ValueDecoders {
  static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  static final long SECONDS_AT_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * 86_400;

  /** Whether Spark wrote these types in the Julian calendar of its early versions. */
  record Calendars(boolean oldDates, boolean oldInt96) {
    static Calendars of(FileMetaData metadata) {
      return of(Footer.properties(metadata));
    }

    static Calendars of(Map<String, String> properties) {
      String spark = properties.getOrDefault("org.apache.spark.version", "");
      return new Calendars(
          spark.startsWith("2.") || properties.containsKey("org.apache.spark.legacyDateTime"),
          spark.matches("(2|3\\.0)\\..*")
              || properties.containsKey("org.apache.spark.legacyINT96"));
    }
  }

  /** Converts the first values of a vector that {@link PageValues} has filled. */
  @FunctionalInterface
  interface Decoder {
    /** Gives {@code stored} itself or {@code spare}, of the same size. */
    Flat decode(Flat stored, int count, Flat spare);
  }

  private static final Decoder SAME = (stored, count, spare) -> stored;

  private ValueDecoders() {}

  /** {@code column} is what messages call it. */
  static Decoder of(SchemaElement stored, String column, Schema type, Calendars calendars) {
    Type physical = stored.getType();
    return switch (Kind.of(type)) {
      case NULL -> ValueDecoders::nulls;
      case LONG ->
          physical == Type.INT32 ? (values, count, spare) -> unsignedInts(values, count) : SAME;
      case FLOAT ->
          physical == Type.FLOAT
              ? (values, count, spare) -> unsignedInts(values, count)
              : ValueDecoders::halves;
      case DATE -> calendars.oldDates() ? each(day -> fromJulian((int) day)) : SAME;
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          physical == Type.INT96
              ? modern(int96(type, column), type, calendars.oldInt96())
              : modern(
                  times(stored, type, column),
                  type,
                  Kind.of(type) == Kind.TIMESTAMP && calendars.oldDates());
      case DECIMAL ->
          AvroSchema.isUnsigned(stored, Long.SIZE)
              ? ValueDecoders::unsignedLongs
              : PageValues.areLongs(stored) ? SAME : ValueDecoders::decimals;
      case ENUM, BIG_DECIMAL -> parsed(type);
      default -> SAME;
    };
  }

  private static Flat nulls(Flat stored, int count, Flat spare) {
    spare.reset(stored.size(), true);
    for (int i = 0; i < count; i++) {
      spare.setNull(i);
    }
    return spare;
  }

  private static Flat unsignedInts(Flat stored, int count) {
    long[] values = stored.longs;
    for (int i = 0; i < count; i++) {
      values[i] &= 0xFFFF_FFFFL;
    }
    return stored;
  }

  private static Flat unsignedLongs(Flat stored, int count, Flat spare) {
    spare.reset(stored.size(), true);
    for (int i = 0; i < count; i++) {
      long value = stored.longs[i];
      if (value >= 0) {
        spare.setUnscaled(i, value);
      } else {
        spare.setUnscaled(i, BigInteger.valueOf(value & Long.MAX_VALUE).setBit(Long.SIZE - 1));
      }
    }
    return spare;
  }

  private static Flat halves(Flat stored, int count, Flat spare) {
    spare.reset(stored.size(), true);
    for (int i = 0; i < count; i++) {
      spare.longs[i] =
          Integer.toUnsignedLong(
              Float.floatToIntBits(
                  half((int) PackedBytes.get(stored.bytes, stored.starts[i]) & 0xFFFF)));
    }
    return spare;
  }

  private static Flat decimals(Flat stored, int count, Flat spare) {
    spare.reset(stored.size(), true);
    ByteSlice digits = new ByteSlice();
    for (int i = smallDecimals(stored, count, spare.longs); i < count; i++) {
      spare.setUnscaled(i, stored.get(i, digits).asBigInteger());
    }
    return spare;
  }

  /** Converts up to the first that a long may not hold, and gives its place. */
  private static int smallDecimals(Flat stored, int count, long[] values) {
    byte[] bytes = stored.bytes;
    int[] starts = stored.starts;
    int[] ends = stored.ends;
    for (int i = 0; i < count; i++) {
      int length = ends[i] - starts[i];
      long first = Long.reverseBytes(PackedBytes.get(bytes, starts[i]));
      if (length <= Long.BYTES) {
        values[i] = length == 0 ? 0 : first >> (Byte.SIZE * (Long.BYTES - length));
        continue;
      }
      long low = Long.reverseBytes(PackedBytes.get(bytes, ends[i] - Long.BYTES));
      if (length > 2 * Long.BYTES
          || first >> (Byte.SIZE * (2 * Long.BYTES - length)) != low >> 63) {
        return i;
      }
      values[i] = low;
    }
    return count;
  }

  /** For a type that is stored as its text. */
  private static Decoder parsed(Schema type) {
    Parser parser = Parsers.of(type, ValueFormat.PLAIN);
    ByteBuilder encoded = new ByteBuilder();
    ByteSlice view = new ByteSlice();
    boolean isIndex = Flat.holdsLongs(type);
    return (stored, count, spare) -> {
      spare.reset(stored.size(), isIndex);
      for (int i = 0; i < count; i++) {
        encoded.clear();
        parser.parse(stored.get(i, view), encoded);
        view.set(encoded);
        if (isIndex) {
          spare.longs[i] = view.takeLong();
        } else {
          spare.setBytes(i, view.takeSized(new ByteSlice()));
        }
      }
      return spare;
    };
  }

  private static Decoder each(LongUnaryOperator conversion) {
    return (stored, count, spare) -> {
      long[] values = stored.longs;
      for (int i = 0; i < count; i++) {
        values[i] = conversion.applyAsLong(values[i]);
      }
      return stored;
    };
  }

  private static Decoder times(SchemaElement stored, Schema type, String column) {
    long perSecond = AvroSchema.perSecond(stored);
    return perSecond == GivenTimes.perSecond(type)
        ? SAME
        : each(GivenTimes.from(perSecond, type, column));
  }

  private static Decoder int96(Schema type, String column) {
    LongBinaryOperator time = GivenTimes.of(type, column);
    return (stored, count, spare) -> {
      spare.reset(stored.size(), true);
      for (int i = 0; i < count; i++) {
        long nanos = PackedBytes.get(stored.bytes, stored.starts[i]);
        int day = (int) PackedBytes.get(stored.bytes, stored.starts[i] + Long.BYTES);
        // It wraps beyond a long's range, as it did in Spark when that wrote it.
        long micros = Math.floorDiv(nanos, 1000) + (day - JULIAN_DAY_OF_1970) * MICROS_PER_DAY;
        spare.longs[i] =
            time.applyAsLong(
                Math.floorDiv(micros, 1_000_000),
                Math.floorMod(micros, 1_000_000) * 1000L + Math.floorMod(nanos, 1000));
      }
      return spare;
    };
  }

  /**
   * Before 1900, an old timestamp means what a time zone's history says, as Spark's writer knew it.
   */
  private static Decoder modern(Decoder timestamps, Schema type, boolean old) {
    if (!old) {
      return timestamps;
    }
    double first = SECONDS_AT_1900 * Math.pow(10, Types.secondDigits(type));
    return (stored, count, spare) -> {
      Flat times = timestamps.decode(stored, count, spare);
      for (int i = 0; i < count; i++) {
        if ((double) times.longs[i] < first) {
          throw new MalformedRowException(
              "it has a timestamp before 1900 in Spark's legacy calendar. Write it again with Spark"
                  + " 3 or later");
        }
      }
      return times;
    };
  }

  static long fromJulian(int day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    hybrid.setTimeInMillis(TimeUnit.DAYS.toMillis(day));
    int year = hybrid.get(Calendar.YEAR);
    return LocalDate.of(
            hybrid.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            hybrid.get(Calendar.MONTH) + 1,
            1)
        .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L)
        .toEpochDay();
  }

  private static float half(int bits) {
    int exponent = bits >> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    float size =
        exponent == 0x1F
            ? fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN
            : Math.scalb((float) (exponent == 0 ? 2 * fraction : fraction + 0x400), exponent - 25);
    return (bits & 0x8000) == 0 ? size : -size;
  }
}
