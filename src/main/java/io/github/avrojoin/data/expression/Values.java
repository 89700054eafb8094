package io.github.avrojoin.data.expression;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns encoded values into the objects of {@link ValueType.Family}, and back. Each result is for
 * one thread.
 */
public final class Values {
  private static final long NANOS = 1_000_000_000;

  /** Takes one value off the front of some bytes. */
  @FunctionalInterface
  public interface Decoder {
    @Nullable Object take(ByteSlice in);
  }

  /** Appends one value. */
  @FunctionalInterface
  public interface Encoder {
    void add(@Nullable Object value, ByteBuilder out);
  }

  private Values() {}

  public static Decoder decoder(Schema type) {
    ByteSlice part = new ByteSlice();
    return switch (Kind.of(type)) {
      case NULL -> in -> null;
      case BOOLEAN -> in -> in.takeByte() != 0;
      case INT, LONG -> ByteSlice::takeLong;
      case FLOAT -> in -> (double) Float.intBitsToFloat((int) in.takeLittleEndian(Float.BYTES));
      case DOUBLE -> in -> Double.longBitsToDouble(in.takeLittleEndian(Double.BYTES));
      case DECIMAL -> {
        int scale = Types.scale(type);
        yield in ->
            Printers.takeBytes(type, in, part).length() <= Long.BYTES
                ? BigDecimal.valueOf(part.asBigEndian(), scale)
                : new BigDecimal(part.asBigInteger(), scale);
      }
      case BIG_DECIMAL -> Printers::takeBigDecimal;
      case STRING, UUID_TEXT -> in -> in.takeSized(part).toString();
      case ENUM, UUID_FIXED -> {
        Printer printer = Printers.of(type);
        ByteBuilder text = new ByteBuilder();
        yield in -> {
          text.clear();
          printer.print(in, text);
          return text.toString();
        };
      }
      case DATE -> in -> LocalDate.ofEpochDay(in.takeLong());
      case TIME -> {
        long unit = NANOS / perSecond(type);
        yield in -> LocalTime.ofNanoOfDay(Math.multiplyExact(in.takeLong(), unit));
      }
      case TIMESTAMP, LOCAL_TIMESTAMP -> {
        long perSecond = perSecond(type);
        yield in -> moment(in.takeLong(), perSecond);
      }
      case BYTES, FIXED, DURATION -> in -> new Key(Printers.takeBytes(type, in, part));
      case RECORD, ARRAY, MAP -> encoded(type);
      case UNION -> union(type);
    };
  }

  private static Decoder union(Schema type) {
    int nullIndex = type.isNullable() ? type.getIndexNamed("null") : -1;
    if (Types.valueBranches(type).size() <= 1) {
      Decoder value = decoder(Types.valueType(type));
      return in -> in.takeInt() == nullIndex ? null : value.take(in);
    }
    Decoder whole = encoded(type);
    ByteSlice peek = new ByteSlice();
    return in -> {
      boolean isNull = peek.set(in).takeInt() == nullIndex;
      Object value = whole.take(in);
      return isNull ? null : value;
    };
  }

  /** Gives a view of the value's own bytes. */
  static Decoder encoded(Schema type) {
    Row holder = new Row(Records.of("avrojoin.Value", List.of(Column.of("value", type))));
    return in -> new ByteSlice().set(holder.takeFrom(in).bytes());
  }

  /** For values that fit the type. */
  public static Encoder encoder(Schema type) {
    if (!type.isUnion()) {
      BiConsumer<Object, ByteBuilder> bare = bare(type);
      return (value, out) -> bare.accept(requireNonNull(value), out);
    }
    int nullIndex = type.isNullable() ? type.getIndexNamed("null") : -1;
    int index =
        Types.valueBranches(type).size() > 1 ? -1 : type.getTypes().indexOf(Types.valueType(type));
    BiConsumer<Object, ByteBuilder> bare = bare(Types.valueType(type));
    return (value, out) -> {
      if (value == null) {
        out.addLong(nullIndex);
        return;
      }
      if (index >= 0) {
        out.addLong(index);
      }
      bare.accept(value, out);
    };
  }

  private static BiConsumer<Object, ByteBuilder> bare(Schema type) {
    return switch (Kind.of(type)) {
      case NULL -> (value, out) -> {};
      case BOOLEAN -> (value, out) -> out.add((Boolean) value ? 1 : 0);
      case INT, LONG -> (value, out) -> out.addLong((Long) value);
      case FLOAT ->
          (value, out) ->
              out.addLittleEndian(Float.floatToIntBits(((Double) value).floatValue()), Float.BYTES);
      case DOUBLE ->
          (value, out) ->
              out.addLittleEndian(Double.doubleToLongBits((Double) value), Double.BYTES);
      case DECIMAL -> {
        int scale = Types.scale(type);
        int fixedSize = type.getType() == Schema.Type.FIXED ? type.getFixedSize() : 0;
        yield (value, out) -> Decimals.add(((BigDecimal) value).setScale(scale), fixedSize, out);
      }
      case BIG_DECIMAL -> (value, out) -> Decimals.addWithScale((BigDecimal) value, out);
      case STRING, UUID_TEXT -> (value, out) -> ByteSlice.of((String) value).copySizedTo(out);
      case ENUM, UUID_FIXED -> {
        Parser parser = Parsers.of(type, ValueFormat.PLAIN);
        yield (value, out) -> parser.parse(ByteSlice.of((String) value), out);
      }
      case DATE ->
          (value, out) -> out.addLong((long) Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIME -> {
        long unit = NANOS / perSecond(type);
        yield (value, out) -> out.addLong(((LocalTime) value).toNanoOfDay() / unit);
      }
      case TIMESTAMP, LOCAL_TIMESTAMP -> {
        long perSecond = perSecond(type);
        yield (value, out) -> out.addLong(units((LocalDateTime) value, perSecond));
      }
      case BYTES -> (value, out) -> ((Key) value).slice().copySizedTo(out);
      case FIXED, DURATION -> (value, out) -> ((Key) value).slice().copyTo(out);
      case RECORD, ARRAY, MAP, UNION -> (value, out) -> ((ByteSlice) value).copyTo(out);
    };
  }

  /** Gives a value's text as CSV has it. */
  static Function<Object, String> printer(Schema type) {
    BiConsumer<Object, ByteBuilder> encoder = bare(type);
    Printer printer = Printers.of(type);
    ByteBuilder encoded = new ByteBuilder();
    ByteBuilder text = new ByteBuilder();
    return value -> {
      encoded.clear();
      text.clear();
      encoder.accept(value, encoded);
      printer.print(encoded.slice(), text);
      return text.toString();
    };
  }

  static long perSecond(Schema time) {
    return (long) Math.pow(10, Types.secondDigits(time));
  }

  static LocalDateTime moment(long units, long perSecond) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(units, perSecond),
        (int) (Math.floorMod(units, perSecond) * (NANOS / perSecond)),
        ZoneOffset.UTC);
  }

  /** Since 1970, rounded down. */
  static long units(LocalDateTime moment, long perSecond) {
    long seconds = moment.toEpochSecond(ZoneOffset.UTC);
    long fraction = moment.toLocalTime().toNanoOfDay() % NANOS / (NANOS / perSecond);
    // The least long is a whole second less one plus a fraction, and that second alone overflows.
    long carry = seconds < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(seconds + carry, perSecond), fraction - carry * perSecond);
  }
}
