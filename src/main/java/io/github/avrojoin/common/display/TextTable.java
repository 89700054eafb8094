package io.github.avrojoin.common.display;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Lines up rows of cells for a terminal. */
public final class TextTable {
  private TextTable() {}

  /** One line for each row. The columns in {@code flushRight} are aligned as numbers are. */
  public static List<String> lines(List<List<String>> rows, Set<Integer> flushRight) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        column -> {
                          String padding = " ".repeat(widths[column] - width(row.get(column)));
                          return flushRight.contains(column)
                              ? padding + row.get(column)
                              : row.get(column) + padding;
                        })
                    .collect(joining("  "))
                    .stripTrailing())
        .toList();
  }

  /** East Asian characters take two cells of a terminal. */
  public static int width(String text) {
    return text.codePoints()
        .map(
            c ->
                (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300
                    ? 2
                    : 1)
        .sum();
  }
}
