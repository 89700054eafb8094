package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that a test started, and what it printed. */
record Launched(Process process, Path stdout, Path stderr) {
  static Launched start(ProcessBuilder builder, Path scratch) throws IOException {
    Path stdout = Files.createTempFile(scratch, "stdout", "");
    Path stderr = Files.createTempFile(scratch, "stderr", "");
    Process process =
        builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
    process.getOutputStream().close();
    return new Launched(process, stdout, stderr);
  }

  Launched exitsWith(int status) throws IOException, InterruptedException {
    boolean ended = process.waitFor(5, TimeUnit.MINUTES);
    if (!ended) {
      process.destroyForcibly();
    }
    assertThat(ended).as("ended in time; stderr: %s", err()).isTrue();
    assertThat(process.exitValue()).as("exit status; stderr: %s", err()).isEqualTo(status);
    return this;
  }

  Launched succeeds() throws IOException, InterruptedException {
    return exitsWith(0);
  }

  List<String> out() throws IOException {
    return Files.readAllLines(stdout);
  }

  List<String> err() throws IOException {
    return Files.readAllLines(stderr);
  }
}
