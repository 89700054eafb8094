package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The rows that read from a PostgreSQL server, which lives as long as the benchmark does. */
final class DatabaseRows {
  private static final int PORT = 25_432;
  private static final Path TOOL = Layout.ROOT.resolve("tools/databases");
  private static final Path SERVER =
      Path.of(
          System.getProperty("java.io.tmpdir"), "avrojoin-bench-" + ProcessHandle.current().pid());

  /** PostgreSQL and DuckDB both make the same rows of this. */
  private static final String INVOICES =
      """
      SELECT i AS id, (i * 7919 %% 1000003)::int AS customer, (i * 31 %% 1000000 * 0.01)::numeric(12, 2) AS amount,
        date '2020-01-01' + (i %% 1500)::int AS due, timestamp '2020-01-01 00:00:00' + i * interval '7 seconds' AS issued,
        i %% 3 = 0 AS paid, CASE WHEN i %% 10 > 0 THEN 'invoice ' || (i * 104729 %% 10000019) END AS note
      FROM generate_series(1::bigint, %s) AS numbers(i)\
      """;

  private DatabaseRows() {}

  static void add(Group group, double scale) {
    String invoices = INVOICES.formatted((long) (1e7 * scale));
    Input server =
        new Input(
            SERVER.resolveSibling(SERVER.getFileName() + "-ready"), mark -> start(invoices, mark));
    String output = Layout.OUTPUT + ".csv";
    Check check =
        (unused, stdout) -> {
          if (!digest(DuckDb.rowsOf(Path.of(output))).equals(digest(invoices))) {
            throw new IOException("the output has other rows than the table");
          }
        };
    Command product =
        Command.of("env", "PGPASSFILE=" + SERVER.resolve("pgpass"))
            .with(Product.launcher("256m").words())
            .with("convert", "postgresql://ann@127.0.0.1:" + PORT + "/shop", "-o", output);
    Command psql =
        Command.of(
            TOOL,
            "sql",
            SERVER,
            "-c",
            "\\copy invoice to " + DuckDb.literal(output) + " csv header");
    group.add(
        "postgresql",
        "A PostgreSQL table → CSV, 256 MiB heap",
        Ratio.SPEED,
        Product.measurement("invoices", "", List.of(server), product, check),
        new Measurement(Engine.PSQL, "invoices", "", List.of(server), psql, check, true));
  }

  private static void start(String invoices, Path mark) throws IOException {
    Child.run(Command.of(TOOL, "start", "postgresql", SERVER, PORT), "starting PostgreSQL");
    Runtime.getRuntime().addShutdownHook(new Thread(DatabaseRows::stop));
    // Without the vacuum, the first reader would pay for marking the rows as committed.
    Child.run(
        Command.of(
            TOOL,
            "sql",
            SERVER,
            "-c",
            "CREATE UNLOGGED TABLE invoice AS " + invoices,
            "-c",
            "VACUUM FREEZE invoice"),
        "filling PostgreSQL");
    Files.createFile(mark);
  }

  private static void stop() {
    // Another hook ends all children of this process, so the command is detached from it.
    Child.shutDown();
    try {
      new ProcessBuilder(Command.of("setsid", "-f", TOOL, "stop", SERVER).words())
          .inheritIO()
          .start()
          .onExit()
          .join();
      Files.deleteIfExists(SERVER.resolveSibling(SERVER.getFileName() + "-ready"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<List<String>> digest(String rows) throws IOException {
    return DuckDb.run(
        List.of(
            "SELECT count(*), sum(hash(id::bigint, customer::int, amount::decimal(12, 2),"
                + " due::date, issued::timestamp, paid::boolean, note)) FROM ("
                + rows
                + ")"));
  }
}
