package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The row that reads from a PostgreSQL server. */
final class DatabaseRows {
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
    // Without the vacuum, the first reader would pay for marking the rows as committed.
    Input server =
        Postgres.filled(
            "invoices",
            List.of(),
            "CREATE UNLOGGED TABLE invoice AS " + invoices,
            "VACUUM FREEZE invoice");
    String output = Layout.OUTPUT + ".csv";
    Check check =
        (unused, stdout) -> {
          if (!digest(DuckDb.rowsOf(Path.of(output))).equals(digest(invoices))) {
            throw new IOException("the output has other rows than the table");
          }
        };
    Command product =
        Command.of("env", "PGPASSFILE=" + Postgres.PASSWORD_FILE)
            .with(Product.launcher("256m").words())
            .with("convert", Postgres.URL, "--table", "invoice", "-o", output);
    Command psql = Postgres.psql("\\copy invoice to " + DuckDb.literal(output) + " csv header");
    group.add(
        "postgresql",
        "A PostgreSQL table → CSV, 256 MiB heap",
        Ratio.SPEED,
        Product.measurement("invoices", "", List.of(server), product, check),
        new Measurement(Engine.PSQL, "invoices", "", List.of(server), psql, check, true));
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
