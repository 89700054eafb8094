package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.data.Join;
import java.nio.file.Path;

/** The peer that does no join, and the JVM that all peers get. */
final class Peers {
  static final String HEAP = "4g";

  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private Peers() {}

  /** The throughput collector suits batch work best. */
  static Command jvm(String libraries) {
    return Command.of(JAVA)
        .with("-Xmx" + HEAP, "-XX:+UseParallelGC", "-cp", Layout.classPath(libraries));
  }

  /** By name, because the class path of this JVM has no Spark. */
  static String mainClass(String simpleName) {
    return Peers.class.getPackageName() + ".peer." + simpleName;
  }

  /** {@code repeats} is how many left rows in a row share a partner, which helps compression. */
  static Measurement limit(Join join, int repeats) {
    Command command =
        jvm("bench")
            .with(mainClass("NoJoinLimit"), join.left().path(), join.onlyStep().right().path())
            .with(repeats, Layout.OUTPUT);
    return measurement(Engine.LIMIT, join, command).checkedBy(JoinCheck.rowCountOf(join));
  }

  private static Measurement measurement(Engine engine, Join join, Command command) {
    return new Measurement(
        engine, join.name(), "", join.inputs(), command, JoinCheck.rowsOf(join), true);
  }
}
