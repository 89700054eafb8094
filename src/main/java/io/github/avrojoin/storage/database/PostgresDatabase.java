package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.DatabaseUrl;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.postgresql.PGConnection;
import org.postgresql.PGEnvironment;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;

/** PostgreSQL, whose rows come through COPY in its binary form. */
final class PostgresDatabase extends Database {
  /** The types whose binary form is read. Any other is sent as its text. */
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("bool", "boolean"),
          Map.entry("int2", "int"),
          Map.entry("smallserial", "int"),
          Map.entry("int4", "int"),
          Map.entry("serial", "int"),
          Map.entry("int8", "long"),
          Map.entry("bigserial", "long"),
          Map.entry("oid", "long"),
          Map.entry("float4", "float"),
          Map.entry("float8", "double"),
          Map.entry("money", "big-decimal"),
          Map.entry("bytea", "bytes"),
          Map.entry("uuid", "uuid"),
          Map.entry("date", "date"),
          Map.entry("time", "time"),
          Map.entry("timestamp", "local-timestamp"),
          Map.entry("timestamptz", "timestamp"));

  private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar", "name", "json");

  private PostgresDatabase(Connection connection) {
    super(connection, "PostgreSQL");
  }

  static Database connect(DatabaseUrl.Parts url) throws SQLException {
    boolean isJdbc = url.scheme().startsWith("jdbc:");
    Login login =
        new Login(
            url, value -> Login.decode(isJdbc ? value.replace('+', ' ') : value), "PGPASSWORD");
    Properties properties = login.properties;
    properties.putIfAbsent(
        "ApplicationName", properties.getProperty("applicationName", "avrojoin"));
    properties.putIfAbsent("tcpKeepAlive", "true");
    // In the simple protocol, to describe a query is to run it.
    properties.setProperty("preferQueryMode", "extended");
    findPasswordFile();
    String place =
        properties.getProperty("host", login.hosts)
            + (properties.containsKey("port") ? ":" + properties.getProperty("port") : "");
    String database =
        URLEncoder.encode(properties.getProperty("dbname", Login.decode(login.database)), UTF_8);
    Connection connection =
        place.contains("/")
            ? null
            : new org.postgresql.Driver()
                .connect("jdbc:postgresql://" + place + "/" + database, properties);
    if (connection == null) {
      throw new SQLException("it needs a host and a TCP port");
    }
    return new PostgresDatabase(connection);
  }

  /** psql looks for .pgpass in HOME, which Java's idea of the home folder does not follow. */
  private static void findPasswordFile() {
    String home = System.getenv("HOME");
    if (home != null
        && System.getenv("PGPASSFILE") == null
        && new File(home, ".pgpass").canRead()) {
      System.getProperties()
          .putIfAbsent(
              PGEnvironment.ORG_POSTGRESQL_PGPASSFILE.getName(),
              new File(home, ".pgpass").getPath());
    }
  }

  @Override
  void begin() throws SQLException {
    connection.setAutoCommit(false);
    // The driver has set this machine's time zone, on which no result should depend.
    execute(
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL TIME ZONE 'UTC'");
  }

  @Override
  List<TableName> tables() throws SQLException {
    return tablesListedBy(
        """
        SELECT nspname, relname, relkind IN ('v', 'm'), pg_catalog.pg_table_is_visible(c.oid),
          nspname !~ '^(pg_|information_schema$)' AND NOT relispartition
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p', 'f', 'v', 'm')\
        """);
  }

  /** A prepared statement would take the operators of jsonb, such as {@code ?}, for parameters. */
  @Override
  List<DatabaseColumn> describe(Source source) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      // Since a query is whole by itself, it cannot close the parenthesis that COPY puts around it.
      boolean hasRows =
          statement
              .unwrap(BaseStatement.class)
              .executeWithFlags(
                  source.select(), QueryExecutor.QUERY_DESCRIBE_ONLY | QueryExecutor.QUERY_ONESHOT);
      return columnsOf(hasRows ? statement.getResultSet().getMetaData() : null);
    }
  }

  @Override
  Schema typeOf(ResultSetMetaData result, int column) throws SQLException {
    boolean isArray = result.getColumnType(column) == java.sql.Types.ARRAY;
    String name = result.getColumnTypeName(column).substring(isArray ? 1 : 0);
    Schema type =
        name.equals("numeric")
            ? DatabaseColumn.decimal(result.getPrecision(column), result.getScale(column))
            : Types.named(TYPES.getOrDefault(name, "string"));
    return isArray ? Schema.createArray(Types.nullable(type)) : type;
  }

  @Override
  void read(
      Source source,
      List<DatabaseColumn> columns,
      SortedSet<Integer> wanted,
      int limit,
      RowSink sink)
      throws SQLException, IOException {
    String sql =
        "COPY (SELECT %s FROM %s AS t(%s)%s) TO STDOUT (FORMAT binary)"
            .formatted(
                wanted.stream()
                    .map(column -> expression("c" + column, columns.get(column)))
                    .collect(Collectors.joining(", ")),
                source.relation(),
                IntStream.range(0, columns.size())
                    .mapToObj(column -> "c" + column)
                    .collect(Collectors.joining(", ")),
                limit == 0 ? "" : " LIMIT " + limit);
    CopyOut copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
    CopyDecoder decoder = new CopyDecoder(columns, wanted, sink);
    for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
      decoder.accept(message);
    }
    requireNoRewrite();
  }

  /** What sends a column in the form that its type is decoded from. */
  private static String expression(String alias, DatabaseColumn column) {
    Schema type = column.type();
    boolean isArray = Kind.of(type) == Kind.ARRAY;
    String brackets = isArray ? "[]" : "";
    return switch (Kind.of(isArray ? Types.valueType(type.getElementType()) : type)) {
      case LONG -> alias + "::int8" + brackets;
      case BIG_DECIMAL -> alias + "::numeric" + brackets;
      // Unlike a cast, concat gives the text that psql shows.
      case STRING ->
          TEXTS.contains(column.declared().substring(isArray ? 1 : 0))
              ? alias
              : isArray
                  ? alias + "::text[]"
                  : "CASE WHEN num_nulls(%1$s) = 0 THEN concat(%1$s) END".formatted(alias);
      default -> alias;
    };
  }

  /**
   * To a snapshot from before it, TRUNCATE or an ALTER TABLE that rewrites leaves a table empty.
   * The table then has another file than the snapshot knows.
   */
  private void requireNoRewrite() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rewritten =
            statement.executeQuery(
                """
                SELECT relname FROM pg_catalog.pg_locks JOIN pg_catalog.pg_class c ON c.oid = relation
                WHERE pid = pg_backend_pid() AND relkind IN ('r', 'm') AND relfilenode NOT IN (0, pg_relation_filenode(c.oid))\
                """)) {
      if (rewritten.next()) {
        throw new SQLException(
            Display.quote(rewritten.getString(1))
                + " was truncated or rewritten after the run took its snapshot. Run it again");
      }
    }
  }

  /**
   * A COPY that was broken off would keep a rollback waiting, and the server rolls back when the
   * connection ends.
   */
  @Override
  void rollBack() {}
}
