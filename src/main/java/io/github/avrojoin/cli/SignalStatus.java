package io.github.avrojoin.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Keeps the exit status true when a signal comes late. The JVM would exit with 130 or 143, which
 * say that nothing was published, even after the output has become visible.
 */
final class SignalStatus {
  /** After the hooks that end the runs and clean up. */
  private static final int LAST = 0;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private final Terminal terminal;
  private final CompletableFuture<Integer> status = new CompletableFuture<>();

  SignalStatus(Terminal terminal) {
    this.terminal = terminal;
  }

  void install() {
    ShutdownHookManager.get().addShutdownHook(this::correct, LAST, 1, TimeUnit.MINUTES);
  }

  void settle(int exitStatus) {
    status.complete(exitStatus);
  }

  private void correct() {
    if (terminal.hasPublished() && isSignalled()) {
      int settled =
          status.completeOnTimeout(Main.FAILED, LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS).join();
      if (settled == Main.DONE || settled == Main.BROKEN_EXPECTATION) {
        Runtime.getRuntime().halt(settled);
      }
    }
  }

  /** On an ordinary exit, halting would only cut short the hooks of others, such as a profiler. */
  private static boolean isSignalled() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith("SIG"));
  }
}
