package io.github.avrojoin.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * One JVM that runs many commands in a folder. The manual's paths are relative, and the test's own
 * JVM cannot change its working directory.
 */
final class FolderJvm implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final BufferedReader answers;
  private final PrintStream commands;

  FolderJvm(Path folder) throws IOException {
    // A plan's figures depend on the heap and the cores, so these are the same on every machine.
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:ActiveProcessorCount=2",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                FolderJvm.class.getName())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = process.inputReader(UTF_8);
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  Run run(List<String> args) throws IOException {
    commands.println(JSON.writeValueAsString(args));
    return JSON.readValue(
        Objects.requireNonNull(answers.readLine(), "the JVM has ended"), Run.class);
  }

  @Override
  public void close() {
    commands.close();
    process.onExit().join();
  }

  public static void main(String[] args) throws IOException {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      out.println(
          JSON.writeValueAsString(
              InProcess.runMerged(List.of(JSON.readValue(line, String[].class)))));
    }
    System.exit(0);
  }
}
