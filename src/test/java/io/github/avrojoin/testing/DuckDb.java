package io.github.avrojoin.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An in-memory DuckDB, the oracle for joins. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;

  public DuckDb() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
  }

  /** Makes a table from rows of comma-separated SQL literals. */
  public void create(String table, String columns, List<String> rows) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("create table " + table + " (" + columns + ")");
      statement.execute("insert into " + table + " values (" + String.join("), (", rows) + ")");
    }
  }

  /** Each row's values as text; null is empty. */
  public List<List<String>> query(String sql) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.requireNonNullElse(result.getString(i), ""));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** Each row's values with commas between them. */
  public String[] lines(String sql) throws SQLException {
    return query(sql).stream().map(row -> String.join(",", row)).toArray(String[]::new);
  }

  public long count(String from) throws SQLException {
    return Long.parseLong(lines("select count(*) from " + from)[0]);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  public Statement statement() throws SQLException {
    return connection.createStatement();
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
    }
  }

  /** A table of CSV lines without quotes, in which an empty cell is null. */
  public void createFromCsv(String table, String columns, List<String> lines) throws SQLException {
    create(
        table,
        columns,
        lines.stream()
            .map(
                line ->
                    Stream.of(line.split(",", -1))
                        .map(cell -> cell.isEmpty() ? "null" : "'" + cell + "'")
                        .collect(Collectors.joining(",")))
            .toList());
  }
}
