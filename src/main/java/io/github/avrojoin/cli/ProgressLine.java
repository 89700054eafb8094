package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * Shows how far a stage is: as a bar that redraws itself on a terminal, and as a plain line now and
 * then elsewhere.
 */
final class ProgressLine {
  private static final int BAR_WIDTH = 20;
  private static final int STAGE_WIDTH = 34;
  private static final Duration FIRST_BAR = Duration.ofSeconds(1);
  private static final Duration BETWEEN_BARS = Duration.ofMillis(200);
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(15);
  private static final String ERASE = "\r\033[K";

  private final PrintStream err;
  private final boolean terminal;
  private final LongSupplier nanoClock;
  private String stage = "";
  private long stageStart;
  private long nextShowing;
  private boolean barShown;

  ProgressLine(PrintStream err, boolean terminal, LongSupplier nanoClock) {
    this.err = err;
    this.terminal = terminal;
    this.nanoClock = nanoClock;
    nextShowing = nanoClock.getAsLong() + (terminal ? FIRST_BAR : BETWEEN_LINES).toNanos();
  }

  void show(String current, double fraction) {
    long now = nanoClock.getAsLong();
    if (!current.equals(stage)) {
      stage = current;
      stageStart = now;
    }
    if (now - nextShowing < 0) {
      return;
    }
    nextShowing = now + (terminal ? BETWEEN_BARS : BETWEEN_LINES).toNanos();
    double done = Math.max(0, Math.min(1, fraction));
    long secondsLeft = Math.round((now - stageStart) / 1e9 * (1 - done) / done);
    String state =
        (int) (100 * done)
            + "%"
            + (done < 0.02
                ? ""
                : String.format(Locale.ROOT, ", %d:%02d left", secondsLeft / 60, secondsLeft % 60));
    if (terminal) {
      int filled = (int) (done * BAR_WIDTH);
      err.print(
          ERASE
              + Display.cut(Display.visible(stage), STAGE_WIDTH)
              + " ["
              + "#".repeat(filled)
              + "-".repeat(BAR_WIDTH - filled)
              + "] "
              + state);
      err.flush();
      barShown = true;
    } else {
      err.println(Display.visible(stage) + ": " + state);
    }
  }

  /** Takes the bar away, before anything else is printed. */
  void clear() {
    if (barShown) {
      err.print(ERASE);
      err.flush();
      barShown = false;
    }
  }
}
