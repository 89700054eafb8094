package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.check.LineChecks;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import java.nio.file.Path;
import java.util.List;

/** Measurements of the peers other than Spark, and the JVM that all peers get. */
final class Peers {
  static final String HEAP = "4g";

  private Peers() {}

  /** The throughput collector suits batch work best. */
  static Command jvm(String libraries) {
    return Command.of(Path.of(System.getProperty("java.home"), "bin", "java"))
        .with("-Xmx" + HEAP, "-XX:+UseParallelGC", "-cp", Layout.classPath(libraries));
  }

  /** By name, because the class path of this JVM has no Spark. */
  static String mainClass(String simpleName) {
    return Peers.class.getPackageName() + ".peer." + simpleName;
  }

  static Measurement textbook(Join join) {
    Join.Step step = join.onlyStep();
    Command command =
        jvm("bench")
            .with(mainClass("TextbookJoin"), join.left().path(), step.leftKey())
            .with(step.right().path(), step.rightKey(), Layout.OUTPUT);
    return measurement(Engine.TEXTBOOK, join, command);
  }

  /** Like the product, it leaves the cells as text. */
  static Measurement duckDb(Join join) {
    Join.Step step = join.onlyStep();
    Command command =
        jvm("bench")
            .with(
                mainClass("DuckDbSql"),
                "SET autoinstall_known_extensions = false",
                "SET memory_limit = " + DuckDb.literal(HEAP + "ib"),
                "SET temp_directory = " + DuckDb.literal(Layout.SCRATCH.resolve("duckdb")),
                "SET preserve_insertion_order = false",
                "COPY (SELECT * FROM %s JOIN %s ON %s = %s) TO %s (FORMAT csv, PER_THREAD_OUTPUT)"
                    .formatted(
                        readCsv(join.left()),
                        readCsv(step.right()),
                        step.leftKey(),
                        step.rightKey(),
                        DuckDb.literal(Layout.OUTPUT)));
    return measurement(Engine.DUCKDB, join, command);
  }

  /** {@code repeats} is how many left rows in a row share a partner, which helps compression. */
  static Measurement limit(Join join, int repeats) {
    Command command =
        jvm("bench")
            .with(mainClass("NoJoinLimit"), join.left().path(), join.onlyStep().right().path())
            .with(repeats, Layout.OUTPUT);
    return measurement(Engine.LIMIT, join, command).checkedBy(JoinCheck.rowCountOf(join));
  }

  static Measurement bareHadoopJob() {
    Command command =
        jvm("bench").with(mainClass("BareHadoopJob"), Layout.EXAMPLE_ORDERS, Layout.OUTPUT);
    return new Measurement(
        Engine.HADOOP,
        "start-up",
        "",
        List.of(),
        command,
        LineChecks.copyOf(Layout.EXAMPLE_ORDERS),
        true);
  }

  private static String readCsv(Input table) {
    return "read_csv(%s, header = true, all_varchar = true)"
        .formatted(DuckDb.literal(table.path() + "/*.csv"));
  }

  private static Measurement measurement(Engine engine, Join join, Command command) {
    return new Measurement(
        engine, join.name(), "", join.inputs(), command, JoinCheck.rowsOf(join), true);
  }
}
