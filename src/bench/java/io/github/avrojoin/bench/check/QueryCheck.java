package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
            query.inputs().get(0).path().resolveSibling(query.name() + ".digest"),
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
   * The columns' names, the number of rows, and a checksum of their text that ignores their order.
   */
  private static String digest(List<String> views, String sql) throws IOException {
    List<String> statements = new ArrayList<>(views);
    statements.add("DESCRIBE " + sql);
    List<String> names =
        DuckDb.run(statements).stream().map(column -> column.get(0)).sorted().toList();
    String cells =
        names.stream()
            .map(name -> "coalesce(\"" + name + "\"::VARCHAR, chr(1))")
            .collect(Collectors.joining(", "));
    statements.add("SELECT count(*), sum(hash(concat_ws('|', " + cells + "))) FROM (" + sql + ")");
    return names + " " + DuckDb.run(statements).get(0);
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
