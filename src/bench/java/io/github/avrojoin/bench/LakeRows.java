package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An upsert into one partition of a Delta table that has a hundred. */
final class LakeRows {
  private static final String KEYS = "lot,l_orderkey,l_linenumber";
  private static final String LINES =
      "SELECT *, (l_orderkey * 100 // (SELECT max(l_orderkey) + 1 FROM lineitem))::INTEGER AS lot"
          + " FROM lineitem";

  private LakeRows() {}

  static void add(Group group, DataSets data) {
    Input rows = data.derived("lineitem-lots", LINES);
    Input changes =
        data.derived(
            "lineitem-lot-changes",
            "SELECT * REPLACE ('changed' AS l_comment) FROM ("
                + LINES
                + ") WHERE lot = 42 AND l_partkey % 10 = 0");
    Input table =
        new Input(
            rows.path().resolveSibling("lineitem-delta"),
            folder ->
                Child.run(
                    Product.launcher(Peers.HEAP)
                        .with(
                            "convert",
                            rows.ensure(),
                            "--format",
                            "delta",
                            "--partition-by",
                            "lot",
                            "-o",
                            folder),
                    "writing a Delta table"));
    Query result =
        new Query(
            "delta-upsert",
            Map.of("base", rows, "changes", changes),
            "SELECT * FROM base ANTI JOIN changes USING ("
                + KEYS
                + ") UNION ALL SELECT * FROM changes");
    Check check = newVersion(new QueryCheck(result, ".parquet"));
    Command product =
        Product.launcher(Peers.HEAP)
            .with("upsert", Layout.OUTPUT, changes.path(), "--on", KEYS, "--in-place");
    Command peer =
        Command.of(
            Layout.ROOT.resolve("tools/lake-peer"),
            "deltalake",
            script(),
            Layout.OUTPUT,
            changes.path(),
            KEYS);
    Input installed =
        new Input(
            Layout.TARGET.resolve("deltalake-ready"),
            mark -> {
              Child.run(
                  Command.of(Layout.ROOT.resolve("tools/lake-peer"), "deltalake", "--version"),
                  "installing deltalake");
              Files.createFile(mark);
            });
    List<Input> inputs = List.of(table, changes, installed);
    group.add(
        "delta-upsert",
        "upsert into one partition of 100, Delta, in place",
        Ratio.SPEED,
        Product.measurement(result.name(), "", inputs, onCopyOf(table, product), check),
        new Measurement(
            Engine.DELTALAKE, result.name(), "", inputs, onCopyOf(table, peer), check, true));
  }

  private static Path script() {
    return Layout.ROOT.resolve("src/bench/deltalake/work.py");
  }

  /** No file of a table ever changes, so links are a copy, and take a few milliseconds. */
  private static Command onCopyOf(Input table, Command work) {
    return Command.of(
            "sh", "-c", "cp -Rl \"$0\" \"$1\" && shift && exec \"$@\"", table.path(), Layout.OUTPUT)
        .with(work.words());
  }

  /** Checks the rows of the files that the log has added and not removed. */
  private static Check newVersion(Check rows) {
    return new Check() {
      @Override
      public List<Input> inputs() {
        return rows.inputs();
      }

      @Override
      public void verify(Path table, Path stdout) throws IOException {
        String log =
            "read_json(%s, columns = {'add': 'STRUCT(path VARCHAR)', 'remove': 'STRUCT(path VARCHAR)'})"
                .formatted(DuckDb.literal(table + "/_delta_log/*.json"));
        String files =
            DuckDb.run(
                    List.of(
                        "SELECT \"add\".path FROM %1$s WHERE \"add\" IS NOT NULL EXCEPT SELECT remove.path FROM %1$s"
                            .formatted(log)))
                .stream()
                .map(file -> DuckDb.literal(table.resolve(file.get(0))))
                .collect(Collectors.joining(", "));
        DuckDb.run(
            List.of(
                "COPY (FROM read_parquet([%s], hive_partitioning = true)) TO %s"
                    .formatted(files, DuckDb.literal(table + ".parquet"))));
        rows.verify(table, stdout);
      }
    };
  }
}
