package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query's result in one file, as the product, DuckDB and Polars each write it at their best.
 *
 * @param format of the output: {@code csv} or {@code parquet}
 */
record FileWork(Query query, String format) {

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

  private String output() {
    return Layout.OUTPUT + "." + format;
  }

  Measurement product(Object... arguments) {
    return measurement(
        Engine.PRODUCT,
        Product.launcher(Peers.HEAP).with(arguments).with("-o", output()),
        List.of());
  }

  Measurement duckDb() {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "SET autoinstall_known_extensions = false",
                "SET preserve_insertion_order = false",
                "SET temp_directory = " + DuckDb.literal(Layout.SCRATCH.resolve("duckdb"))));
    query
        .tables()
        .forEach(
            (table, input) ->
                statements.add("CREATE VIEW " + table + " AS " + DuckDb.rowsOf(input.path())));
    statements.add(
        "COPY (%s) TO %s (FORMAT %s)".formatted(query.sql(), DuckDb.literal(output()), format));
    return measurement(
        Engine.DUCKDB,
        Command.of(program("duckdb"), "-c", String.join("; ", statements)),
        List.of(PROGRAMS));
  }

  /** {@code arguments} name a function of the script, and what it takes. */
  Measurement polars(Object... arguments) {
    return measurement(
        Engine.POLARS,
        Command.of(program("python"), Layout.ROOT.resolve("src/bench/polars/work.py"), output())
            .with(arguments),
        List.of(PROGRAMS));
  }

  private static Path program(String name) {
    return Layout.TARGET.resolve("conda/bin").resolve(name);
  }

  private Measurement measurement(Engine engine, Command command, List<Input> more) {
    return new Measurement(
        engine,
        query.name(),
        "",
        Stream.concat(query.inputs().stream(), more.stream()).toList(),
        command,
        new QueryCheck(query, "." + format),
        true);
  }
}
