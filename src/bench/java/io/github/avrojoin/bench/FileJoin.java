package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An inner join into one file, as the product, DuckDB and Polars each do it at their best.
 *
 * @param columns their names between commas, or a star
 * @param format of the output: {@code csv} or {@code parquet}
 */
record FileJoin(
    String name, Map<String, Input> tables, Side left, Side right, String columns, String format) {
  /** A table by its name, and its key. */
  record Side(String table, String key) {}

  private static final Input PROGRAMS =
      new Input(
          Layout.TARGET.resolve("conda-ready"),
          mark -> {
            Child.run(
                Command.of(
                    "micromamba",
                    "create",
                    "-y",
                    "-q",
                    "-p",
                    Layout.TARGET.resolve("conda"),
                    "-c",
                    "conda-forge",
                    "duckdb-cli",
                    "polars"),
                "installing DuckDB and Polars");
            Files.createFile(mark);
          });

  private Query query() {
    return new Query(
        name,
        tables,
        "SELECT %s FROM %s JOIN %s ON %s = %s"
            .formatted(columns, left.table, right.table, left.key, right.key));
  }

  private String output() {
    return Layout.OUTPUT + "." + format;
  }

  Measurement product() {
    Command command =
        Product.launcher(Peers.HEAP)
            .with(
                "join",
                query().table(left.table),
                query().table(right.table),
                "--on",
                left.key + "=" + right.key,
                "-o",
                output());
    return measurement(
        Engine.PRODUCT,
        columns.equals("*") ? command : command.with("--select", columns),
        List.of());
  }

  Measurement duckDb() {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "SET autoinstall_known_extensions = false",
                "SET preserve_insertion_order = false",
                "SET temp_directory = " + DuckDb.literal(Layout.SCRATCH.resolve("duckdb"))));
    tables.forEach(
        (table, input) ->
            statements.add("CREATE VIEW " + table + " AS " + DuckDb.rowsOf(input.path())));
    statements.add(
        "COPY (%s) TO %s (FORMAT %s)".formatted(query().sql(), DuckDb.literal(output()), format));
    return measurement(
        Engine.DUCKDB,
        Command.of(program("duckdb"), "-c", String.join("; ", statements)),
        List.of(PROGRAMS));
  }

  Measurement polars() {
    return measurement(
        Engine.POLARS,
        Command.of(
            program("python"),
            Layout.ROOT.resolve("src/bench/polars/join.py"),
            query().table(left.table),
            left.key,
            query().table(right.table),
            right.key,
            columns,
            output()),
        List.of(PROGRAMS));
  }

  private static Path program(String name) {
    return Layout.TARGET.resolve("conda/bin").resolve(name);
  }

  private Measurement measurement(Engine engine, Command command, List<Input> more) {
    return new Measurement(
        engine,
        name,
        "",
        Stream.concat(query().inputs().stream(), more.stream()).toList(),
        command,
        new QueryCheck(query(), "." + format),
        true);
  }
}
