package io.github.avrojoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** An in-memory DuckDB, which writes the Parquet and JSON tables and is the oracle of queries. */
public final class DuckDb {
  private DuckDb() {}

  public static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  /** The query for all rows of a file or folder. CSV stays text, as it does in the product. */
  public static String rowsOf(Path table) {
    boolean csv = table.toString().endsWith("csv");
    String files =
        table.toString().matches(".*\\.(csv|parquet)")
            ? table.toString()
            : table + (csv ? "/*.csv" : "/*.parquet");
    return (csv
            ? "SELECT * FROM read_csv(%s, header = true, all_varchar = true, delim = ',', quote ="
                + " '\"', escape = '\"')"
            : "SELECT * FROM read_parquet(%s)")
        .formatted(literal(files));
  }

  /** Runs statements, and gives the rows of the last as text. */
  public static List<List<String>> run(List<String> statements) throws IOException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      duckDb.execute("SET autoinstall_known_extensions = false");
      for (String statement : statements) {
        duckDb.execute(statement);
      }
      List<List<String>> rows = new ArrayList<>();
      for (ResultSet result = duckDb.getResultSet(); result != null && result.next(); ) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** The name that both DuckDB and Spark have for a type. */
  public static String sqlType(Schema schema) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    }
    // They know Avro's names for the rest: date, int, long and string.
    return schema.getLogicalType() == null ? schema.getName() : schema.getLogicalType().getName();
  }
}
