package io.github.avrojoin.process;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that start real processes in their folder. Those still alive are ended. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
abstract class Processes extends Sandbox {
  static final Path PROJECT = Path.of("").toAbsolutePath();
  static final String STANDALONE = PROJECT.resolve("target/avrojoin-standalone.jar").toString();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final List<Process> started = new ArrayList<>();

  @TempDir private Path logs;

  /** A process whose stdout and stderr go to files. */
  record Child(Process process, Path out, Path err) {
    Run await() throws IOException, InterruptedException {
      return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
    }
  }

  @AfterEach
  final void endProcesses() throws InterruptedException {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
  }

  /** The words that start a JVM with these options, and give it a command of the product. */
  final List<String> java(String command, String... options) {
    List<String> words = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1"));
    words.addAll(List.of(options));
    words.addAll(words(command));
    return words;
  }

  final List<String> standalone(String command) {
    return java(command, "-Xmx256m", "-jar", STANDALONE);
  }

  /** Wraps a program in a shell script that starts it as {@code "$@"}. */
  static List<String> inShell(String script, List<String> program) {
    assumeInstalled("bash");
    return concat(List.of("bash", "-c", script, "bash"), program);
  }

  static List<String> concat(List<String> first, List<String> rest) {
    return Stream.concat(first.stream(), rest.stream()).toList();
  }

  static void assumeInstalled(String program) {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(place -> Files.isExecutable(Path.of(place, program))),
        program + " is not on the PATH");
  }

  final Child start(List<String> words) throws IOException {
    Path out = logs.resolve(started.size() + ".out");
    Path err = logs.resolve(started.size() + ".err");
    Process process =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    started.add(process);
    process.getOutputStream().close();
    return new Child(process, out, err);
  }

  final Run exec(List<String> words) throws IOException, InterruptedException {
    return start(words).await();
  }
}
