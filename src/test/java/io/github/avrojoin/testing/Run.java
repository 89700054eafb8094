package io.github.avrojoin.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What one command left: its exit status, stdout and stderr. */
public record Run(int status, String out, String err) {
  /** Stdout of a run that must have succeeded. */
  public String output() {
    assertThat(status).as(err).isZero();
    return out;
  }

  public Run succeeds() {
    output();
    return this;
  }

  /** Asserts that the run printed this header, and exactly these lines in any order. */
  public Run prints(String header, String... rows) {
    assertTable(output(), header, rows);
    return this;
  }

  /** Asserts this status, nothing on stdout, and a message with all these words and no trace. */
  public void fails(int expected, String... words) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    assertThat(out).isEmpty();
    assertThat(err).contains("avrojoin: ").contains(words).doesNotContain("\tat ", "Exception");
  }

  /** Asserts that the run succeeded with exactly one warning, which has all these words. */
  public Run warns(String... words) {
    assertThat(warnings()).as(err).hasSize(1);
    return warnsAmongOthers(words);
  }

  public Run warnsAmongOthers(String... words) {
    assertThat(warnings()).anySatisfy(warning -> assertThat(warning).contains(words));
    return succeeds();
  }

  private List<String> warnings() {
    return err.lines().filter(line -> line.startsWith("warning: ")).toList();
  }

  static void assertTable(String text, String header, String... rows) {
    assertThat(text.lines().findFirst()).contains(header);
    assertThat(text.lines().skip(1)).containsExactlyInAnyOrder(rows);
  }
}
