package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import io.github.avrojoin.bench.data.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measurements of avrojoin, through its command line. */
final class Product {
  private static final int BUCKETS = 8;

  private Product() {}

  static Measurement join(Join join, String variant, String... options) {
    return joinInHeap(Peers.HEAP, join, variant, options);
  }

  static Measurement forced(Join join, String strategy) {
    return join(join, strategy, "--strategy", strategy);
  }

  static Measurement joinInHeap(String heap, Join join, String variant, String... options) {
    Join.Step step = join.onlyStep();
    Command command =
        launcher(heap)
            .with("join", join.left().path(), step.right().path())
            .with("--on", step.leftKey() + "=" + step.rightKey(), "-o", Layout.OUTPUT)
            .with(List.of(options));
    return measurement(join.name(), variant, join.inputs(), command, JoinCheck.rowsOf(join));
  }

  /** A call that gives the rows of a query, as Parquet. */
  static Measurement query(Query query, String heap, Object... arguments) {
    Command command =
        launcher(heap).with(arguments).with("--format", "parquet", "-o", Layout.OUTPUT);
    return measurement(query.name(), "", query.inputs(), command, new QueryCheck(query, ""));
  }

  static Measurement toAvro(DataSets data, Input lineitem, String format) {
    Input schema = data.lineitemSchemaFile();
    Command command =
        launcher(Peers.HEAP)
            .with("convert", lineitem.path(), "--schema", schema.path(), "-o", Layout.OUTPUT);
    Join rows = data.lineitemAlone();
    return measurement(
        rows.name(), "from " + format, List.of(lineitem, schema), command, JoinCheck.rowsOf(rows));
  }

  static Measurement pipeline(Join join) {
    Input job =
        new Input(
            join.left().path().resolveSibling(join.name() + ".yaml"),
            file -> Files.writeString(file, jobFile(join)));
    List<Input> inputs = new ArrayList<>(join.inputs());
    inputs.add(job);
    Command command = launcher(Peers.HEAP).with("run", job.path(), "-o", Layout.OUTPUT);
    return measurement(join.name(), "run", inputs, command, JoinCheck.rowsOf(join));
  }

  /** The same join on copies of its tables that the product has sorted into buckets. */
  static Join bucketed(Join join) {
    Join.Step step = join.onlyStep();
    return Join.of(
        "bucketed",
        bucketed(join.left(), step.leftKey()),
        step.leftKey(),
        bucketed(step.right(), step.rightKey()),
        step.rightKey());
  }

  private static Input bucketed(Input table, String key) {
    return new Input(
        table.path().resolveSibling(table.path().getFileName() + "-bucketed"),
        folder ->
            Child.run(
                launcher(Peers.HEAP)
                    .with("convert", table.ensure(), "--bucket-by", key, "--buckets", BUCKETS)
                    .with("-o", folder),
                "bucketing"));
  }

  private static String jobFile(Join join) {
    var tables = new StringBuilder("tables:\n");
    join.inputs()
        .forEach(table -> tables.append("  %1$s: {path: %1$s/}\n".formatted(tableName(table))));
    var joins = new StringBuilder("joins:\n");
    for (Join.Step step : join.steps()) {
      joins.append(
          "  - {table: %s, on: %s=%s}\n"
              .formatted(tableName(step.right()), step.leftKey(), step.rightKey()));
    }
    return tables + "from: " + tableName(join.left()) + "\n" + joins;
  }

  private static Path tableName(Input table) {
    return table.path().getFileName();
  }

  static Command launcher(String heap) {
    String launcher =
        System.getenv().getOrDefault("AVROJOIN", Layout.ROOT.resolve("tools/avrojoin").toString());
    return Command.of("env", "JAVA_OPTS=-Xmx" + heap, launcher);
  }

  static Measurement measurement(
      String dataSet, String variant, List<Input> inputs, Command command, Check check) {
    return new Measurement(Engine.PRODUCT, dataSet, variant, inputs, command, check, true);
  }
}
