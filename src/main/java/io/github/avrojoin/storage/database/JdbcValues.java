package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** JDBC's types and values as Avro's. */
final class JdbcValues {
  /** The encoded branches of a nullable column. */
  static final int NULL = 0;

  static final int VALUE = 2;

  /**
   * Appends the value in a column of the current row, and says whether there is one. If not, what
   * it has appended is dropped.
   */
  @FunctionalInterface
  interface Encoder {
    boolean add(ResultSet rows, int column, ByteBuilder out) throws SQLException;
  }

  @FunctionalInterface
  private interface Getter<T> {
    @Nullable T get(ResultSet rows, int column) throws SQLException;
  }

  private JdbcValues() {}

  /** Any type that Avro lacks is read as its text. */
  static Schema typeOf(ResultSetMetaData result, int column) throws SQLException {
    String digits = result.getScale(column) > 6 ? "-nanos" : "-micros";
    return switch (result.getColumnType(column)) {
      case java.sql.Types.BOOLEAN -> Types.named("boolean");
      case java.sql.Types.BIT ->
          Types.named(result.getPrecision(column) <= 1 ? "boolean" : "string");
      case java.sql.Types.TINYINT, java.sql.Types.SMALLINT -> Types.named("int");
      case java.sql.Types.INTEGER -> Types.named(result.isSigned(column) ? "int" : "long");
      case java.sql.Types.BIGINT ->
          result.isSigned(column)
                  || !result.getColumnTypeName(column).matches("(?i)bigint unsigned.*")
              ? Types.named("long")
              : Types.decimal(20, 0);
      case java.sql.Types.REAL -> Types.named("float");
      case java.sql.Types.FLOAT, java.sql.Types.DOUBLE -> Types.named("double");
      case java.sql.Types.DECIMAL, java.sql.Types.NUMERIC ->
          DatabaseColumn.decimal(result.getPrecision(column), result.getScale(column));
      case java.sql.Types.DATE -> Types.named("date");
      case java.sql.Types.TIME -> Types.named("time");
      case java.sql.Types.TIMESTAMP -> Types.named("local-timestamp" + digits);
      case java.sql.Types.TIMESTAMP_WITH_TIMEZONE -> Types.named("timestamp" + digits);
      case java.sql.Types.BINARY,
          java.sql.Types.VARBINARY,
          java.sql.Types.LONGVARBINARY,
          java.sql.Types.BLOB ->
          Types.named("uuid".equalsIgnoreCase(result.getColumnTypeName(column)) ? "uuid" : "bytes");
      default ->
          Types.named(
              "uuid".equalsIgnoreCase(result.getColumnTypeName(column)) ? "uuid" : "string");
    };
  }

  /** Appends a nullable value. The column 0 stands for one that is not read. */
  static void add(Encoder encoder, ResultSet rows, int column, ByteBuilder out)
      throws SQLException {
    int start = out.length();
    out.add(VALUE);
    if (column == 0 || !encoder.add(rows, column, out)) {
      out.setLength(start);
      out.add(NULL);
    }
  }

  static Encoder encoderOf(Schema type) {
    return switch (Kind.of(type)) {
      case BOOLEAN ->
          (rows, column, out) -> {
            out.add(rows.getBoolean(column) ? 1 : 0);
            return !rows.wasNull();
          };
      case INT, LONG ->
          (rows, column, out) -> {
            out.addLong(rows.getLong(column));
            return !rows.wasNull();
          };
      case FLOAT ->
          (rows, column, out) -> {
            out.addLittleEndian(Float.floatToIntBits(rows.getFloat(column)), Float.BYTES);
            return !rows.wasNull();
          };
      case DOUBLE ->
          (rows, column, out) -> {
            out.addLittleEndian(Double.doubleToLongBits(rows.getDouble(column)), Double.BYTES);
            return !rows.wasNull();
          };
      case DECIMAL, BIG_DECIMAL ->
          of(
              ResultSet::getBigDecimal,
              (BigDecimal value, ByteBuilder out) -> DatabaseColumn.addDecimal(value, type, out));
      case BYTES -> of(ResultSet::getBytes, JdbcValues::addSized);
      case DATE -> temporal(LocalDate.class, LocalDate::toEpochDay);
      case LOCAL_TIMESTAMP -> localTimesInUtc(type);
      case TIMESTAMP -> {
        int digits = Types.secondDigits(type);
        yield temporal(OffsetDateTime.class, time -> units(time.toInstant(), digits));
      }
      case TIME -> timeOfDay(type);
      default ->
          of(
              ResultSet::getString,
              (String text, ByteBuilder out) -> addSized(text.getBytes(UTF_8), out));
    };
  }

  static Encoder localTimesInUtc(Schema type) {
    int digits = Types.secondDigits(type);
    return temporal(LocalDateTime.class, time -> units(time.toInstant(ZoneOffset.UTC), digits));
  }

  static void addSized(byte[] bytes, ByteBuilder out) {
    out.addLong(bytes.length);
    out.add(bytes);
  }

  private static <T> Encoder of(Getter<T> getter, BiConsumer<T, ByteBuilder> writer) {
    return (rows, column, out) -> {
      T value = getter.get(rows, column);
      if (value != null) {
        writer.accept(value, out);
      }
      return value != null;
    };
  }

  /**
   * The classes of java.time, unlike those of java.sql, do not pass through this machine's time
   * zone.
   */
  private static <T> Encoder temporal(Class<T> type, ToLongFunction<T> number) {
    return (rows, column, out) -> {
      T value;
      try {
        value = rows.getObject(column, type);
        if (value != null) {
          out.addLong(number.applyAsLong(value));
        }
      } catch (DateTimeException | ArithmeticException e) {
        throw DatabaseColumn.misfit("a value that is incomplete, too fine or too far off");
      }
      // MariaDB's driver gives null for 0000-00-00.
      if (value == null && rows.getString(column) != null) {
        throw DatabaseColumn.misfit(rows.getString(column));
      }
      return value != null;
    };
  }

  /** By its text, since drivers wrap a time that lies outside the day. */
  private static Encoder timeOfDay(Schema type) {
    Parser parser = Parsers.of(type, ValueFormat.PLAIN);
    return of(
        ResultSet::getString,
        (String text, ByteBuilder out) -> {
          try {
            parser.parse(ByteSlice.of(text), out);
          } catch (BadValueException e) {
            throw DatabaseColumn.misfit(text);
          }
        });
  }

  private static long units(Instant time, int digits) {
    long seconds = time.getEpochSecond();
    int nanos = time.getNano();
    if (digits == 9) {
      return Math.addExact(Math.multiplyExact(seconds, 1_000_000_000L), nanos);
    }
    if (nanos % 1_000 != 0) {
      throw new ArithmeticException("finer than a microsecond");
    }
    return Math.addExact(Math.multiplyExact(seconds, 1_000_000L), nanos / 1_000);
  }
}
