package io.github.avrojoin.bench.peer;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs each argument as a statement in an in-memory DuckDB. */
public final class DuckDbSql {
  private DuckDbSql() {}

  public static void main(String[] statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      for (String statement : statements) {
        duckDb.execute(statement);
      }
    }
  }
}
