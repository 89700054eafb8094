package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Recoder;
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
import java.util.function.ToLongFunction;
import org.apache.avro.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes what takes one plain value off a page, and appends it in Avro's encoding. */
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

  private ValueDecoders() {}

  static Recoder of(SchemaElement stored, Schema type, Calendars calendars) {
    return of(stored, stored.getName(), type, calendars);
  }

  /** {@code column} is what messages call it. */
  static Recoder of(SchemaElement stored, String column, Schema type, Calendars calendars) {
    int width = PlainValues.width(stored);
    ByteSlice content = new ByteSlice();
    return switch (Kind.of(type)) {
      case NULL -> (in, out) -> PlainValues.take(in, width, content);
      case INT, LONG, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP -> {
        ToLongFunction<ByteSlice> number = number(stored, type, calendars, column);
        yield (in, out) -> out.addLong(number.applyAsLong(in));
      }
      case DECIMAL -> decimal(stored, type);
      case STRING, BYTES, UUID_TEXT ->
          (in, out) -> PlainValues.take(in, width, content).copySizedTo(out);
      case ENUM, BIG_DECIMAL -> {
        Parser parser = Parsers.of(type, ValueFormat.PLAIN);
        yield (in, out) -> parser.parse(PlainValues.take(in, width, content), out);
      }
      default ->
          Kind.of(type) == Kind.FLOAT && width == 2
              ? (in, out) ->
                  out.addLittleEndian(
                      Float.floatToIntBits(half((int) in.takeLittleEndian(2))), Float.BYTES)
              : (in, out) -> PlainValues.take(in, width, content).copyTo(out);
    };
  }

  private static ToLongFunction<ByteSlice> number(
      SchemaElement stored, Schema type, Calendars calendars, String column) {
    Kind kind = Kind.of(type);
    if (stored.getType() == Type.INT96) {
      return modern(int96(type, column), type, calendars.oldInt96());
    }
    ToLongFunction<ByteSlice> plain =
        stored.getType() == Type.INT32 ? PlainValues::takeInt : PlainValues::takeLong;
    if (kind == Kind.DATE && calendars.oldDates()) {
      return in -> fromJulian(PlainValues.takeInt(in));
    }
    if (kind == Kind.LONG && stored.getType() == Type.INT32) {
      return in -> Integer.toUnsignedLong(PlainValues.takeInt(in));
    }
    if (kind == Kind.INT || kind == Kind.LONG || kind == Kind.DATE) {
      return plain;
    }
    long perSecond = AvroSchema.perSecond(stored);
    LongUnaryOperator scaled = GivenTimes.from(perSecond, type, column);
    return modern(
        perSecond == GivenTimes.perSecond(type)
            ? plain
            : in -> scaled.applyAsLong(plain.applyAsLong(in)),
        type,
        kind == Kind.TIMESTAMP && calendars.oldDates());
  }

  private static ToLongFunction<ByteSlice> int96(Schema type, String column) {
    LongBinaryOperator time = GivenTimes.of(type, column);
    return in -> {
      long nanos = PlainValues.takeLong(in);
      // It wraps beyond a long's range, as it did in Spark when that wrote it.
      long micros =
          Math.floorDiv(nanos, 1000)
              + (PlainValues.takeInt(in) - JULIAN_DAY_OF_1970) * MICROS_PER_DAY;
      return time.applyAsLong(
          Math.floorDiv(micros, 1_000_000),
          Math.floorMod(micros, 1_000_000) * 1000L + Math.floorMod(nanos, 1000));
    };
  }

  /**
   * Before 1900, an old timestamp means what a time zone's history says, as Spark's writer knew it.
   */
  private static ToLongFunction<ByteSlice> modern(
      ToLongFunction<ByteSlice> timestamps, Schema type, boolean old) {
    if (!old) {
      return timestamps;
    }
    double first = SECONDS_AT_1900 * Math.pow(10, Types.secondDigits(type));
    return in -> {
      long time = timestamps.applyAsLong(in);
      if ((double) time < first) {
        throw new MalformedRowException(
            "it has a timestamp before 1900 in Spark's legacy calendar. Write it again with Spark 3"
                + " or later");
      }
      return time;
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

  private static Recoder decimal(SchemaElement stored, Schema type) {
    int size = type.getType() == Schema.Type.FIXED ? type.getFixedSize() : 0;
    int width = PlainValues.width(stored);
    if (stored.getType() == Type.INT32) {
      return (in, out) -> Decimals.add(PlainValues.takeInt(in), size, out);
    }
    if (AvroSchema.isUnsigned(stored, Long.SIZE)) {
      return (in, out) ->
          Decimals.add(new BigInteger(Long.toUnsignedString(PlainValues.takeLong(in))), size, out);
    }
    if (stored.getType() == Type.INT64) {
      return (in, out) -> Decimals.add(PlainValues.takeLong(in), size, out);
    }
    ByteSlice content = new ByteSlice();
    return (in, out) -> {
      if (PlainValues.take(in, width, content).length() <= Long.BYTES) {
        Decimals.add(content.asBigEndian(), size, out);
      } else {
        Decimals.add(content.asBigInteger(), size, out);
      }
    };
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
