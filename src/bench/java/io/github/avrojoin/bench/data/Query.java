package io.github.avrojoin.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A result that SQL defines, in words that DuckDB and Spark both know.
 *
 * @param tables files or folders of Parquet or CSV, by their names in the SQL
 */
public record Query(String name, Map<String, Input> tables, String sql) {
  public List<Input> inputs() {
    return List.copyOf(new TreeMap<>(tables).values());
  }

  public Path table(String table) {
    return tables.get(table).path();
  }

  /** The statements that give DuckDB its tables, which are made if need be. */
  public List<String> views() throws IOException {
    List<String> views = new ArrayList<>();
    for (Map.Entry<String, Input> table : tables.entrySet()) {
      views.add(
          "CREATE VIEW " + table.getKey() + " AS " + DuckDb.rowsOf(table.getValue().ensure()));
    }
    return views;
  }

  /** Its result as a table beside its inputs: a folder with one file, which DuckDB writes. */
  Input asTable(Path folder, String format, String... options) {
    return new Input(
        folder.resolve(name + "-" + format),
        target -> {
          List<String> statements = views();
          Files.createDirectories(target);
          statements.add(
              "COPY (%s) TO %s (FORMAT %s)"
                  .formatted(
                      sql,
                      DuckDb.literal(target.resolve("part-0." + format)),
                      Stream.concat(Stream.of(format), Stream.of(options))
                          .collect(Collectors.joining(", "))));
          DuckDb.run(statements);
        });
  }
}
