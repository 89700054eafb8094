package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * A PostgreSQL server that starts when a row first needs it, and lives as long as the benchmark
 * does.
 */
final class Postgres {
  private static final int PORT = 25_432;
  private static final Path TOOL = Layout.ROOT.resolve("tools/databases");
  private static final Path FOLDER =
      Path.of(
          System.getProperty("java.io.tmpdir"), "avrojoin-bench-" + ProcessHandle.current().pid());
  private static final Queue<Path> MARKS = new ConcurrentLinkedQueue<>();

  static final String URL = "postgresql://ann@127.0.0.1:" + PORT + "/shop";
  static final Path PASSWORD_FILE = FOLDER.resolve("pgpass");

  private Postgres() {}

  /** Runs some statements, one after another, in the server's own client. */
  static Command psql(String... statements) {
    return Command.of(TOOL, "sql", FOLDER)
        .with(Stream.of(statements).flatMap(statement -> Stream.of("-c", statement)).toList());
  }

  /** The server, once some statements have filled it from these files. */
  static Input filled(String name, List<Input> files, String... statements) {
    return new Input(
        FOLDER.resolveSibling(FOLDER.getFileName() + "-" + name),
        mark -> {
          if (!Files.exists(FOLDER)) {
            Child.run(Command.of(TOOL, "start", "postgresql", FOLDER, PORT), "starting PostgreSQL");
            Runtime.getRuntime().addShutdownHook(new Thread(Postgres::stop));
          }
          for (Input file : files) {
            file.ensure();
          }
          Child.run(psql(statements), "filling PostgreSQL");
          MARKS.add(FOLDER.resolveSibling(FOLDER.getFileName() + "-" + name));
          Files.createFile(mark);
        });
  }

  private static void stop() {
    // The other hook would otherwise end the command below with all children of this process.
    Child.shutDown();
    try {
      new ProcessBuilder(Command.of(TOOL, "stop", FOLDER).words())
          .inheritIO()
          .start()
          .onExit()
          .join();
      for (Path mark : MARKS) {
        Files.deleteIfExists(mark);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
