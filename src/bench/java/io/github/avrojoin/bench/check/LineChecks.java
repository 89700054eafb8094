package io.github.avrojoin.bench.check;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Checks of the few lines that some measurements write. */
public final class LineChecks {
  private LineChecks() {}

  /** All that was printed matches a regular expression. */
  public static Check prints(String pattern) {
    return (output, stdout) -> {
      String text = Files.readString(stdout);
      if (!text.matches(pattern)) {
        throw new IOException("the output is " + text + ", not " + pattern);
      }
    };
  }

  /** The first line below the header starts so. */
  public static Check firstRow(String start) {
    return (output, stdout) ->
        requireSameLines(
            Files.readAllLines(stdout).stream()
                .skip(1)
                .limit(1)
                .map(line -> line.startsWith(start) ? start : line)
                .toList(),
            List.of(start));
  }

  private static void requireSameLines(List<String> actual, List<String> expected)
      throws IOException {
    if (!actual.stream().sorted().toList().equals(expected.stream().sorted().toList())) {
      throw new IOException("the output is " + actual + ", not " + expected);
    }
  }
}
