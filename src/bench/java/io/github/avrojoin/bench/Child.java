package io.github.avrojoin.bench;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A process that ran to a good end, and what it cost. */
record Child(double seconds, long peakBytes, Path stdout) {
  private static final int TIMEOUT_MINUTES = 30;

  private static boolean shuttingDown;

  /** Runs a command under GNU time, which reports its peak resident memory. */
  static Child run(Command command, String name) throws IOException {
    String stem = name.replaceAll("[^\\w.]+", "-");
    Path log = Files.createDirectories(Layout.LOGS).resolve(stem + ".log");
    Path stdout = Layout.LOGS.resolve(stem + ".out");
    Path peakKibibytes = Layout.LOGS.resolve(stem + ".rss");
    ProcessBuilder builder =
        new ProcessBuilder(
                Command.of("time", "-f", "%M", "-o", peakKibibytes).with(command.words()).words())
            .redirectOutput(stdout.toFile())
            .redirectError(log.toFile());

    long start = System.nanoTime();
    int status = await(start(builder), log);
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw new IOException("exit status " + status + "; see " + log);
    }
    return new Child(
        seconds, 1024 * Long.parseLong(Files.readString(peakKibibytes).strip()), stdout);
  }

  /**
   * Ends the running command, and keeps the next one from starting while the JVM exits. Only the
   * first call ends anything, so that a shutdown hook can run a command of its own after it.
   */
  static synchronized void shutDown() {
    if (!shuttingDown) {
      shuttingDown = true;
      stopAll();
    }
  }

  private static synchronized Process start(ProcessBuilder builder) throws IOException {
    if (shuttingDown) {
      throw new InterruptedIOException("interrupted");
    }
    return builder.start();
  }

  private static void stopAll() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }

  private static int await(Process process, Path log) throws IOException {
    try {
      if (process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        return process.exitValue();
      }
      stopAll();
      throw new IOException("stopped after " + TIMEOUT_MINUTES + " minutes; see " + log);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
