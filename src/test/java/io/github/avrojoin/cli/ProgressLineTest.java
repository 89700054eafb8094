package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private long seconds;

  @Test
  void aTerminalGetsABarAfterASecondAndItIsErased() {
    ProgressLine line = line(true);
    line.show("joining", 0);
    seconds = 30;
    line.show("joining", 0.25);
    line.show("joining", 0.26);
    line.clear();
    line.clear();

    assertThat(err.toString(UTF_8))
        .isEqualTo("\r\033[Kjoining [#####---------------] 25%, 1:30 left\r\033[K");
  }

  @Test
  void aLogGetsAPlainLineNowAndThen() {
    ProgressLine line = line(false);
    for (seconds = 0; seconds < 40; seconds++) {
      line.show("joining", seconds / 60.0);
    }

    assertThat(err.toString(UTF_8).lines())
        .containsExactly("joining: 25%, 0:45 left", "joining: 50%, 0:30 left");
  }

  private ProgressLine line(boolean terminal) {
    return new ProgressLine(
        new PrintStream(err, true, UTF_8), terminal, () -> TimeUnit.SECONDS.toNanos(seconds));
  }
}
