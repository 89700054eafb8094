package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.DatabaseUrl;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.avro.Schema;

/** MariaDB and MySQL, both through MariaDB's driver. */
final class MySqlDatabase extends Database {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT);

  private MySqlDatabase(Connection connection) throws SQLException {
    super(connection, connection.getMetaData().getDatabaseProductName());
  }

  static Database connect(DatabaseUrl.Parts url) throws SQLException {
    boolean isJdbc = url.scheme().startsWith("jdbc:mariadb");
    Login login = new Login(url, value -> isJdbc ? value : Login.decode(value), "MYSQL_PWD");
    Properties properties = login.properties;
    // Only the binary protocol has all the digits of a float, and a TINYINT(1) may hold 2.
    properties.putAll(
        Map.of(
            "useServerPrepStmts",
            "true",
            "tinyInt1isBit",
            "false",
            "yearIsDateType",
            "false",
            "preserveInstants",
            "false",
            "allowLocalInfile",
            "false",
            "allowMultiQueries",
            "false"));
    String place =
        (isJdbc ? url.scheme() : "jdbc:mariadb")
            + "://"
            + login.hosts
            + "/"
            + Login.decode(login.database);
    if (properties.stringPropertyNames().stream()
        .noneMatch(name -> name.matches("(?i)sslMode|useSsl"))) {
      // Like the servers' own clients, it uses TLS where there is any. MySQL 8 takes no first login
      // without.
      try {
        return connect(place + "?sslMode=trust", properties);
      } catch (SQLException e) {
        if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
          throw e;
        }
      }
    }
    return connect(place, properties);
  }

  private static Database connect(String url, Properties properties) throws SQLException {
    // The driver adds the parameters of its URL to the properties that it is given.
    return new MySqlDatabase(
        requireNonNull(
            new org.mariadb.jdbc.Driver().connect(url, (Properties) properties.clone())));
  }

  @Override
  void begin() throws SQLException {
    execute("SET time_zone = '+00:00'");
    execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
  }

  @Override
  List<TableName> tables() throws SQLException {
    return tablesListedBy(
        """
        SELECT table_schema, table_name, table_type LIKE '%VIEW', table_schema <=> database(),
          coalesce(table_schema = database(), table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema'))
        FROM information_schema.tables\
        """);
  }

  @Override
  Schema typeOf(ResultSetMetaData result, int column) throws SQLException {
    return switch (result.getColumnTypeName(column)) {
      case "TIMESTAMP" -> Types.named("timestamp");
      case "DATETIME" -> Types.named("local-timestamp");
      case "BIT" ->
          Types.named(
              result.getPrecision(column) == 1
                  ? "boolean"
                  : result.getPrecision(column) < Long.SIZE ? "long" : "bytes");
      default -> super.typeOf(result, column);
    };
  }

  @Override
  JdbcValues.Encoder encoderOf(DatabaseColumn column) {
    if (Kind.of(column.type()) == Kind.STRING && column.declared().matches("TIMESTAMP|DATETIME")) {
      return MySqlDatabase::addTimestampText;
    }
    return Kind.of(column.type()) == Kind.TIMESTAMP
        ? JdbcValues.localTimesInUtc(column.type())
        : super.encoderOf(column);
  }

  /**
   * The driver's own text moves a time that this machine's clocks skip, so it serves only for what
   * is no time.
   */
  private static boolean addTimestampText(ResultSet rows, int column, ByteBuilder out)
      throws SQLException {
    LocalDateTime time;
    try {
      time = rows.getObject(column, LocalDateTime.class);
    } catch (DateTimeException incomplete) {
      time = null;
    }
    String text = time == null ? rows.getString(column) : TIMESTAMP.format(time);
    if (text != null) {
      JdbcValues.addSized(text.getBytes(UTF_8), out);
    }
    return text != null;
  }

  /** The server sends without being asked, so few cost no time, and rows may be large. */
  @Override
  int fetchSize() {
    return 16;
  }

  /**
   * The driver would first read the rest of a result, and the server rolls back when the connection
   * ends.
   */
  @Override
  void rollBack() {}
}
