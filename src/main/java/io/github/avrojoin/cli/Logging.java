package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.jspecify.annotations.Nullable;

/** Keeps Hadoop's log out of sight unless it is asked for. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    try {
      Logger root = Logger.getRootLogger();
      root.getLoggerRepository().setThreshold(verbose ? "INFO" : "OFF");
      if (verbose && !root.getAllAppenders().hasMoreElements()) {
        root.addAppender(
            new ConsoleAppender(
                new PatternLayout("%d{HH:mm:ss.SSS} %p %c{1}: %m%n"), "System.err"));
      }
    } catch (LinkageError otherLoggingLibrary) {
      // A cluster that logs through something else keeps its own settings.
      return;
    }
  }

  /** The AWS bundle has an old SLF4J of its own, which says on every run that it has no logger. */
  static void dropSlf4jNotices() {
    System.setErr(
        new PrintStream(System.err, true, UTF_8) {
          @Override
          public void println(@Nullable String line) {
            if (line == null || !line.startsWith("SLF4J: ")) {
              super.println(line);
            }
          }
        });
  }
}
