package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.sqlite.SQLiteConfig;

/**
 * SQLite, where values have types and columns only preferences. A column's type is therefore found
 * from all its values.
 */
final class SqliteDatabase extends Database {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL|NUMERIC");

  private SqliteDatabase(Connection connection) {
    super(connection, "SQLite");
  }

  static Database connect(String url) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(30_000);
    return new SqliteDatabase(config.createConnection(url));
  }

  @Override
  void begin() throws SQLException {
    connection.setAutoCommit(false);
  }

  @Override
  List<TableName> tables() throws SQLException {
    return tablesListedBy(
        "SELECT schema, name, type = 'view', 1, type != 'shadow' AND name NOT GLOB 'sqlite_*' FROM"
            + " pragma_table_list WHERE schema = 'main'");
  }

  /**
   * The declared type, which holds only for a column with no values or with numbers that fit it.
   */
  @Override
  Schema typeOf(ResultSetMetaData result, int column) throws SQLException {
    String declared = result.getColumnTypeName(column);
    if (DECIMAL.matcher(declared).matches() && result.getPrecision(column) > 0) {
      return DatabaseColumn.decimal(result.getPrecision(column), result.getScale(column));
    }
    return Types.named(
        declared.contains("INT")
            ? "long"
            : declared.matches(".*(REAL|FLOA|DOUB).*")
                ? "double"
                : declared.equals("BLOB") ? "bytes" : "string");
  }

  @Override
  List<DatabaseColumn> describe(Source source) throws SQLException {
    List<DatabaseColumn> declared = super.describe(source);
    if (declared.isEmpty()) {
      return declared;
    }
    List<String> aliases =
        IntStream.range(0, declared.size()).mapToObj(column -> "c" + column).toList();
    String sql =
        "WITH \"avrojoin rows\"(%s) AS (%s\n) SELECT %s FROM \"avrojoin rows\""
            .formatted(
                String.join(", ", aliases),
                source.select(),
                IntStream.range(0, declared.size())
                    .mapToObj(
                        column ->
                            "group_concat(DISTINCT "
                                + kindOf(aliases.get(column), declared.get(column).type())
                                + ")")
                    .collect(Collectors.joining(", ")));
    List<DatabaseColumn> columns = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet kinds = statement.executeQuery(sql)) {
      kinds.next();
      for (DatabaseColumn column : declared) {
        columns.add(
            typed(column, Objects.requireNonNullElse(kinds.getString(columns.size() + 1), "")));
      }
    }
    return columns;
  }

  /** What gives the kind of a value, or null. */
  private static String kindOf(String value, Schema declared) {
    String kind = "nullif(typeof(" + value + "), 'null')";
    if (Kind.of(declared) != Kind.DECIMAL) {
      return kind;
    }
    int whole = Types.precision(declared) - Types.scale(declared);
    return "CASE WHEN (typeof(%1$s) = 'integer' OR typeof(%1$s) = 'real' AND round(%1$s, %2$s) = %1$s) AND abs(%1$s * 1.0) < 1e%3$s THEN 'decimal' ELSE %4$s END"
        .formatted(value, Types.scale(declared), whole, kind);
  }

  private static DatabaseColumn typed(DatabaseColumn column, String kinds) {
    // The driver calls a column with no declared type NUMERIC. Text in a column such as DATE is
    // that type, in a form that nobody states.
    boolean isText = column.declared().matches(".*(CHAR|CLOB|TEXT).*|NUMERIC");
    Schema type =
        switch (kinds) {
          case "", "decimal" -> column.type();
          case "integer" -> Types.named("long");
          case "real" -> Types.named("double");
          case "blob" -> Types.named("bytes");
          default -> Types.STRING;
        };
    return new DatabaseColumn(
        column.name(),
        type,
        column.declared(),
        Kind.of(type) == Kind.STRING && (kinds.contains(",") || !isText));
  }

  /**
   * SQLite would turn any value into the type that is asked for, and a query may give others than
   * it did when it was described.
   */
  @Override
  JdbcValues.Encoder encoderOf(DatabaseColumn described) {
    Schema type = described.type();
    Kind kind = Kind.of(type);
    return (rows, column, out) -> {
      Object value = rows.getObject(column);
      if (value == null) {
        return false;
      }
      boolean isWhole = value instanceof Integer || value instanceof Long;
      if (kind == Kind.STRING) {
        JdbcValues.addSized(text(value, rows, column), out);
      } else if (kind == Kind.LONG && isWhole) {
        out.addLong(((Number) value).longValue());
      } else if (kind == Kind.DOUBLE && value instanceof Double real) {
        out.addLittleEndian(Double.doubleToLongBits(real), Double.BYTES);
      } else if (kind == Kind.BYTES && value instanceof byte[] bytes) {
        JdbcValues.addSized(bytes, out);
      } else if (kind.isNumber()
          && kind != Kind.LONG
          && kind != Kind.DOUBLE
          && value instanceof Number) {
        DatabaseColumn.addDecimal(new BigDecimal(value.toString()), type, out);
      } else {
        throw DatabaseColumn.misfit("a value of another kind than it had a moment ago");
      }
      return true;
    };
  }

  private static byte[] text(Object value, ResultSet rows, int column) throws SQLException {
    if (value instanceof byte[] blob) {
      return Base64.getEncoder().encode(blob);
    }
    if (value instanceof Double real) {
      ByteBuilder encoded = new ByteBuilder(2 * Double.BYTES);
      ByteBuilder printed = new ByteBuilder(32);
      encoded.addLittleEndian(Double.doubleToLongBits(real), Double.BYTES);
      Printers.of(Types.named("double")).print(encoded.slice(), printed);
      // Beside whole numbers it is an amount, which other tables spell with no exponent.
      String digits = printed.slice().toString();
      return digits.matches(".*E-?1?\\d")
          ? new BigDecimal(digits).stripTrailingZeros().toPlainString().getBytes(UTF_8)
          : printed.toArray();
    }
    String text = value.toString();
    byte[] bytes = text.getBytes(UTF_8);
    // The driver replaces what it cannot decode.
    if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(bytes, rows.getBytes(column))) {
      throw Problem.badData(
          Message.of(
              "the column {} holds text that is not UTF-8: {}. A cast to blob in --query reads its"
                  + " bytes.",
              Display.quote(rows.getMetaData().getColumnLabel(column)),
              Display.quote(text)));
    }
    return bytes;
  }
}
