package io.github.avrojoin.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs a line of bash, as a user would type it. */
public final class Shell {
  static final Path CHECKOUT = Path.of("").toAbsolutePath();

  private Shell() {}

  /** What the line printed, stdout and stderr together. It must succeed. */
  static String run(Path folder, String line) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("bash", "-eo", "pipefail", "-c", line)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    process.getOutputStream().close();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", line, printed).isZero();
    return printed;
  }

  /** A file of the build whose name has the project's version where the pattern has a star. */
  public static Path built(String pattern) throws IOException {
    try (Stream<Path> files = Files.list(CHECKOUT.resolve("target"))) {
      return files
          .filter(file -> file.getFileName().toString().matches(pattern.replace("*", "[0-9.]+")))
          .findFirst()
          .orElseThrow();
    }
  }
}
