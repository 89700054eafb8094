package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** Runs the command line inside the test's own JVM. */
public final class InProcess {
  private InProcess() {}

  /** Runs with stderr led into stdout, so that the lines are in the order that a terminal shows. */
  public static Run runMerged(List<String> args) {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(new byte[0]), both, new PrintStream(both, true, UTF_8), false);
    int status = Main.run(args, terminal, () -> {});
    return new Run(status, both.toString(UTF_8), "");
  }

  public static Run run(List<String> args, byte[] stdin) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(stdin), out, new PrintStream(err, true, UTF_8), false);
    int status = Main.run(args, terminal, () -> {});
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
