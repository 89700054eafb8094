package io.github.avrojoin.storage.database;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.value.BadValueException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One read-only transaction, through plain JDBC. A subclass knows one product better. */
class Database {
  final Connection connection;
  final String product;

  Database(Connection connection, String product) {
    this.connection = connection;
    this.product = product;
  }

  /** Starts the transaction, which is never committed. */
  void begin() throws SQLException {
    try {
      connection.setReadOnly(true);
    } catch (SQLException fixedWhenConnecting) {
      // To JDBC it is only a hint. What a query might write is rolled back all the same.
    }
    connection.setAutoCommit(false);
    if (connection
        .getMetaData()
        .supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
  }

  final void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** What encloses an identifier. */
  final String quoteMark() throws SQLException {
    String mark = connection.getMetaData().getIdentifierQuoteString();
    return mark.isBlank() ? "\"" : mark;
  }

  List<TableName> tables() throws SQLException {
    List<TableName> tables = new ArrayList<>();
    String current = Objects.requireNonNullElse(connection.getSchema(), "");
    try (ResultSet found =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (found.next()) {
        String schema = Objects.requireNonNullElse(found.getString("TABLE_SCHEM"), "");
        String name = found.getString("TABLE_NAME");
        String kind = String.valueOf(found.getString("TABLE_TYPE"));
        if (kind.contains("TABLE") || kind.contains("VIEW")) {
          tables.add(
              new TableName(
                  schema,
                  name,
                  kind.contains("VIEW"),
                  schema.isEmpty() || schema.equals(current),
                  !kind.contains("SYSTEM") && !schema.equalsIgnoreCase("information_schema")));
        }
      }
    }
    return tables;
  }

  /** The tables that a query lists, with a column for each component of {@link TableName}. */
  final List<TableName> tablesListedBy(String sql) throws SQLException {
    List<TableName> tables = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet found = statement.executeQuery(sql)) {
      while (found.next()) {
        tables.add(
            new TableName(
                found.getString(1),
                found.getString(2),
                found.getBoolean(3),
                found.getBoolean(4),
                found.getBoolean(5)));
      }
    }
    return tables;
  }

  /** The columns of a source; none if it gives no rows. */
  List<DatabaseColumn> describe(Source source) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(source.select())) {
      return columnsOf(statement.getMetaData());
    }
  }

  final List<DatabaseColumn> columnsOf(@Nullable ResultSetMetaData result) throws SQLException {
    List<DatabaseColumn> columns = new ArrayList<>();
    for (int column = 1; result != null && column <= result.getColumnCount(); column++) {
      columns.add(
          new DatabaseColumn(
              result.getColumnLabel(column),
              typeOf(result, column),
              String.valueOf(result.getColumnTypeName(column)),
              false));
    }
    return columns;
  }

  Schema typeOf(ResultSetMetaData result, int column) throws SQLException {
    return JdbcValues.typeOf(result, column);
  }

  JdbcValues.Encoder encoderOf(DatabaseColumn column) {
    return JdbcValues.encoderOf(column.type());
  }

  /** How many rows the driver may hold at once. */
  int fetchSize() {
    return 1_000;
  }

  /**
   * Streams rows that have every column, in Avro's encoding. Only those at the wanted positions
   * have values.
   *
   * @param limit the most rows to give, or 0 for all
   */
  void read(
      Source source,
      List<DatabaseColumn> columns,
      SortedSet<Integer> wanted,
      int limit,
      RowSink sink)
      throws SQLException, IOException {
    String mark = quoteMark();
    // Not every database lets a query keep its order within another, so it runs as it is.
    String sql =
        source.isQuery()
            ? source.sql()
            : wanted.stream()
                .map(column -> TableName.quote(columns.get(column).name(), mark))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + source.sql()));
    JdbcValues.Encoder[] encoders =
        columns.stream().map(this::encoderOf).toArray(JdbcValues.Encoder[]::new);
    int[] places = new int[columns.size()];
    int selected = 0;
    for (int column : wanted) {
      places[column] = source.isQuery() ? column + 1 : ++selected;
    }
    // Closing a statement reads the rest of its rows, so this one ends with the connection.
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setFetchSize(fetchSize());
    statement.setMaxRows(limit);
    ResultSet rows = statement.executeQuery();
    ByteBuilder row = new ByteBuilder();
    ByteSlice view = new ByteSlice();
    for (long count = 0; (limit == 0 || count < limit) && rows.next(); count++) {
      row.clear();
      for (int column = 0; column < places.length; column++) {
        try {
          JdbcValues.add(encoders[column], rows, places[column], row);
        } catch (BadValueException misfit) {
          throw columns.get(column).refusal(misfit);
        }
      }
      sink.accept(view.set(row));
    }
  }

  /** Ends the transaction. */
  void rollBack() throws SQLException {
    connection.rollback();
  }

  final void close() {
    try (connection) {
      rollBack();
    } catch (SQLException lost) {
      // The rows have been read, or the run fails already.
    }
  }
}
