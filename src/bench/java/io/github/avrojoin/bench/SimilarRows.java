package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.check.SimilarCheck;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.FirmNames;
import io.github.avrojoin.bench.data.Input;
import java.util.List;
import java.util.Locale;

/** Joins of names by similarity, against PostgreSQL's pg_trgm and against fewer rows. */
final class SimilarRows {
  private static final double THRESHOLD = 0.7;
  private static final String OUTPUT = Layout.OUTPUT + ".csv";

  private SimilarRows() {}

  static void add(Group group, double scale) {
    int rows = (int) (100_000 * scale);
    Input registry = FirmNames.registry(Layout.DATA, rows);
    Input firms = FirmNames.list(Layout.DATA, rows, rows);
    Input moreFirms = FirmNames.list(Layout.DATA, 10 * rows, rows);
    Check check = new SimilarCheck(firms, registry, THRESHOLD);
    Measurement product = join("", firms, registry, check);
    String work = String.format(Locale.ROOT, "%,d names ⋈ %<,d similar at %s", rows, THRESHOLD);
    group.add("pg-trgm", work, Ratio.SPEED, product, postgres(firms, registry, check));
    group.add(
        "similar-shuffled",
        work + ", shuffle forced",
        Ratio.TIME,
        join("repartition", firms, registry, check, "--strategy", "repartition"),
        product);
    group.add(
        "similar-ten-times",
        "The same with ten times the left rows",
        Ratio.TIME,
        join("ten times", moreFirms, registry, new SimilarCheck(moreFirms, registry, THRESHOLD)),
        product);
  }

  private static Measurement join(
      String variant, Input left, Input right, Check check, String... options) {
    Command command =
        Product.launcher(Peers.HEAP)
            .with(
                "join",
                left.path(),
                right.path(),
                "--similar",
                "name=company",
                "--min-similarity",
                THRESHOLD)
            .with("--select", "lid,rid,similarity", "-o", OUTPUT)
            .with(List.of(options));
    return Product.measurement("names", variant, List.of(left, right), command, check);
  }

  /**
   * The tables are loaded and indexed before the clock starts, and the query may use every core.
   */
  private static Measurement postgres(Input left, Input right, Check check) {
    Input server =
        Postgres.filled(
            "names",
            List.of(left, right),
            "CREATE EXTENSION pg_trgm",
            "CREATE TABLE firm (lid int, name text)",
            "CREATE TABLE registry (rid int, company text)",
            "\\copy firm from " + DuckDb.literal(left.path()) + " csv header",
            "\\copy registry from " + DuckDb.literal(right.path()) + " csv header",
            "CREATE INDEX ON registry USING gin (company gin_trgm_ops)",
            "VACUUM ANALYZE");
    // Its similarity is a float, in which seven tenths lie just below 0.7.
    Command query =
        Postgres.psql(
            "SET pg_trgm.similarity_threshold = " + (THRESHOLD - 1e-6),
            "SET min_parallel_table_scan_size = 0",
            "SET parallel_setup_cost = 0",
            "SET parallel_tuple_cost = 0",
            "\\copy (SELECT lid, rid, similarity(name, company) FROM firm JOIN registry ON company"
                + " % name) to "
                + DuckDb.literal(OUTPUT)
                + " csv header");
    return new Measurement(Engine.PSQL, "names", "", List.of(server), query, check, false);
  }
}
