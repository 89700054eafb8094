package io.github.avrojoin.cli;

import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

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
}
