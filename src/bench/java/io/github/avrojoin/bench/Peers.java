package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.check.LineChecks;
import io.github.avrojoin.bench.data.Join;
import java.nio.file.Path;
import java.util.List;

/**
 * Measurements of the peers that are plain Hadoop or Avro programs, and the JVM that all peers get.
 */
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

  private static Measurement measurement(Engine engine, Join join, Command command) {
    return new Measurement(
        engine, join.name(), "", join.inputs(), command, JoinCheck.rowsOf(join), true);
  }
}
