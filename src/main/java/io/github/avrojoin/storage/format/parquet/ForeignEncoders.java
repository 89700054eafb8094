package io.github.avrojoin.storage.format.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.storage.format.GivenTimes;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import org.apache.avro.Schema;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values in the types that other writers chose and {@link ParquetSchema} would not. A value
 * that such a type cannot hold stops the run.
 */
final class ForeignEncoders {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int HALF_INFINITY = 0x7C00;

  private final Schema type;
  private final Nesting.Leaf leaf;
  private final SchemaElement stored;
  private final int width;
  private final ByteSlice content = new ByteSlice();

  private ForeignEncoders(Schema type, Nesting.Leaf leaf) {
    this.type = type;
    this.leaf = leaf;
    stored = leaf.type();
    width = PlainValues.width(stored);
  }

  /** Empty if the value is written as in any other file. */
  static Optional<ValueEncoders.ByValue> of(
      Schema type, Nesting.Leaf leaf, ValueDecoders.Calendars calendars) {
    return Optional.ofNullable(new ForeignEncoders(type, leaf).encoder(calendars));
  }

  private ValueEncoders.@Nullable ByValue encoder(ValueDecoders.Calendars calendars) {
    LogicalType logical = Objects.requireNonNullElse(stored.getLogicalType(), new LogicalType());
    String old = String.valueOf(stored.getConverted_type());
    return switch (Kind.of(type)) {
      case INT, LONG ->
          logical.isSetINTEGER()
              ? whole(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned())
              : old.matches("U?INT_\\d+")
                  ? whole(Integer.parseInt(old.replaceAll("\\D", "")), old.startsWith("INT"))
                  : null;
      case DECIMAL ->
          AvroSchema.isUnsigned(stored, Long.SIZE)
              ? this::addUnsigned
              : width < 0 ? ForeignEncoders::addDigits : null;
      case FLOAT -> width == 2 ? this::addHalf : null;
      case STRING -> logical.isSetJSON() || old.equals("JSON") ? this::addJson : null;
      case DATE -> calendars.oldDates() ? this::addJulian : null;
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          time(
              stored.getType() == Type.INT96
                  ? calendars.oldInt96()
                  : Kind.of(type) == Kind.TIMESTAMP && calendars.oldDates());
      default -> null;
    };
  }

  private Problem misfit(Object value, String holder) {
    return Problem.badData(
        Message.of(
            "{} does not fit the column {}, which the base stores as {}.",
            Display.visible(Display.cut(value.toString(), 60)),
            Display.quote(leaf.name()),
            holder));
  }

  private ValueEncoders.@Nullable ByValue whole(int bits, boolean signed) {
    return signed && bits >= Integer.SIZE
        ? null
        : (values, row, into) -> {
          long value = values.longs[row];
          if ((signed ? value + (1L << (bits - 1)) : value) >>> bits != 0) {
            throw misfit(value, (signed ? "int" : "uint") + bits);
          }
          into.longs[row] = value;
        };
  }

  private void addUnsigned(Flat values, int row, Flat into) {
    BigInteger value = values.unscaled(row);
    if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
      throw misfit(value, "uint64");
    }
    into.longs[row] = value.longValue();
  }

  private static void addDigits(Flat values, int row, Flat into) {
    if (values.inLongs()) {
      into.setUnscaled(row, values.longs[row]);
    } else {
      into.setUnscaled(row, values.unscaled(row));
    }
  }

  /** It rounds to the nearest, as any text does that is read as a float. */
  private void addHalf(Flat values, int row, Flat into) {
    int bits = (int) values.longs[row];
    float value = Float.intBitsToFloat(bits);
    int exponent = Math.max(-14, Math.getExponent(value));
    int half =
        Float.isFinite(value)
            ? ((exponent + 14) << 10)
                + (int) Math.rint(Math.scalb((double) Math.abs(value), 10 - exponent))
            : Float.isNaN(value) ? 0x7E00 : HALF_INFINITY;
    if (Float.isFinite(value) && half >= HALF_INFINITY) {
      throw misfit(value, "float16");
    }
    into.start(row).addLittleEndian(half | (bits >>> 16 & 0x8000), width);
    into.end(row);
  }

  /** One value that is not JSON would make DuckDB refuse the whole column. */
  private void addJson(Flat values, int row, Flat into) {
    values.get(row, content);
    try (JsonParser parser = JSON.createParser(content.array, content.from, content.length())) {
      if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
        throw misfit(Display.quote(content.toString()), "JSON");
      }
    } catch (IOException e) {
      throw misfit(Display.quote(content.toString()), "JSON").because(e);
    }
    into.setBytes(row, content);
  }

  private void addJulian(Flat values, int row, Flat into) {
    long day = values.longs[row];
    long julian = day;
    if (day < ValueDecoders.FIRST_GREGORIAN_DAY) {
      LocalDate date = LocalDate.ofEpochDay(day);
      Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
      hybrid.clear();
      hybrid.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
      julian = Math.floorDiv(hybrid.getTimeInMillis(), 1000 * SECONDS_PER_DAY);
      if (ValueDecoders.fromJulian((int) julian) != day) {
        throw misfit(date, "a date in Spark's legacy calendar");
      }
    }
    into.longs[row] = julian;
  }

  private ValueEncoders.@Nullable ByValue time(boolean oldCalendar) {
    boolean int96 = stored.getType() == Type.INT96;
    long from = GivenTimes.perSecond(type);
    long to = int96 ? NANOS_PER_SECOND : AvroSchema.perSecond(stored);
    return from == to && !int96 && !oldCalendar
        ? null
        : (values, row, into) -> {
          long value = values.longs[row];
          long seconds = Math.floorDiv(value, from);
          long nanos = Math.floorMod(value, from) * (NANOS_PER_SECOND / from);
          if (oldCalendar && seconds < ValueDecoders.SECONDS_AT_1900) {
            throw misfit(
                Instant.ofEpochSecond(seconds, nanos), "a timestamp in Spark's legacy calendar");
          }
          if (int96) {
            ByteBuilder out = into.start(row);
            out.addLittleEndian(
                Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos, Long.BYTES);
            out.addLittleEndian(
                Math.floorDiv(seconds, SECONDS_PER_DAY) + ValueDecoders.JULIAN_DAY_OF_1970,
                Integer.BYTES);
            into.end(row);
          } else if (to >= from
              ? Math.multiplyHigh(value, to / from) != (value * (to / from)) >> 63
              : value % (from / to) != 0) {
            throw misfit(Instant.ofEpochSecond(seconds, nanos), "a time in another unit");
          } else {
            into.longs[row] = to >= from ? value * (to / from) : value / (from / to);
          }
        };
  }
}
