package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Compares an output in Parquet or CSV with DuckDB's answer to a query, which is kept with the
 * data.
 */
public final class QueryCheck implements Check {
  private final Input expected;

  private final String extension;

  /** {@code extension} is that of an output that is one file, and else empty. */
  public QueryCheck(Query query, String extension) {
    this.extension = extension;
    expected =
        new Input(
            query.inputs().get(0).path().resolveSibling(query.name() + ".checksum"),
            file -> Files.writeString(file, digest(query.views(), query.sql())));
  }

  /**
   * The same check, and that a column never rises through the parts in the order of their names.
   */
  public Check descendingBy(String column) {
    return new Check() {
      @Override
      public List<Input> inputs() {
        return QueryCheck.this.inputs();
      }

      @Override
      public void verify(Path output, Path stdout) throws IOException {
        QueryCheck.this.verify(output, stdout);
        String rises =
            DuckDb.run(
                    List.of(
                        "SELECT count(*) FROM (SELECT %1$s > lag(%1$s) OVER (ORDER BY filename, file_row_number) AS rises FROM read_parquet(%2$s, filename = true, file_row_number = true)) WHERE rises"
                            .formatted(column, DuckDb.literal(output + "/*.parquet"))))
                .get(0)
                .get(0);
        if (!rises.equals("0")) {
          throw new IOException(rises + " rows are out of order");
        }
      }
    };
  }

  /**
   * The columns' names, the number of rows, and a checksum of their values that ignores their
   * order.
   */
  private static String digest(List<String> views, String sql) throws IOException {
    List<String> statements = new ArrayList<>(views);
    statements.add("DESCRIBE " + sql);
    Map<String, String> types = new TreeMap<>();
    DuckDb.run(statements).forEach(column -> types.put(column.get(0), column.get(1)));
    String cells =
        types.entrySet().stream()
            .map(column -> cell(column.getKey(), column.getValue()))
            .collect(Collectors.joining(", "));
    statements.add("SELECT count(*), sum(hash(" + cells + ")) FROM (" + sql + ")");
    return types.keySet() + " " + DuckDb.run(statements).get(0);
  }

  /** Engines differ in the widths of their numbers, which must not change a hash. */
  private static String cell(String name, String type) {
    return '"'
        + name
        + '"'
        + switch (type) {
          case "VARCHAR", "DATE", "TIMESTAMP" -> "";
          case "INTEGER", "BIGINT" -> "::BIGINT";
          default -> "::VARCHAR";
        };
  }

  @Override
  public List<Input> inputs() {
    return List.of(expected);
  }

  @Override
  public void verify(Path output, Path stdout) throws IOException {
    String actual = digest(List.of(), DuckDb.rowsOf(Path.of(output + extension)));
    String wanted = Files.readString(expected.path());
    if (!actual.equals(wanted)) {
      throw new IOException(
          "the output's columns, rows and checksum are " + actual + ", not " + wanted);
    }
  }
}
