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
import java.util.stream.Collectors;

/** Compares a folder of Parquet with DuckDB's answer to a query, which is kept with the data. */
public final class QueryCheck implements Check {
  private final Input expected;

  public QueryCheck(Query query) {
    expected =
        new Input(
            query.inputs().get(0).path().resolveSibling(query.name() + ".digest"),
            file -> {
              List<String> views = new ArrayList<>();
              for (Map.Entry<String, Input> table : query.tables().entrySet()) {
                views.add(
                    "CREATE VIEW " + table.getKey() + " AS " + rowsOf(table.getValue().ensure()));
              }
              Files.writeString(file, digest(views, query.sql()));
            });
  }

  private static String rowsOf(Path folder) {
    return "SELECT * FROM read_parquet(" + DuckDb.literal(folder + "/*.parquet") + ")";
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
    String actual = digest(List.of(), rowsOf(output));
    String wanted = Files.readString(expected.path());
    if (!actual.equals(wanted)) {
      throw new IOException(
          "the output's columns, rows and checksum are " + actual + ", not " + wanted);
    }
  }
}
