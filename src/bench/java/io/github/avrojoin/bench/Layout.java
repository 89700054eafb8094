package io.github.avrojoin.bench;

import java.nio.file.Path;

/** Where things lie in the checkout. */
final class Layout {
  static final Path ROOT = Path.of(System.getProperty("bench.root"));
  static final Path TARGET = ROOT.resolve("target-bench");
  static final Path DATA = TARGET.resolve("data");
  static final Path LOGS = TARGET.resolve("logs");

  /** Emptied around each measurement. */
  static final Path SCRATCH = TARGET.resolve("scratch");

  static final Path OUTPUT = SCRATCH.resolve("out");

  private Layout() {}

  static String classPath(String libraries) {
    return TARGET.resolve("build/classes") + ":" + TARGET.resolve("lib").resolve(libraries) + "/*";
  }
}
