package io.github.avrojoin.storage.format.excel;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A header of several rows, in which labels that are merged across name groups of columns.
 *
 * @param top its first row
 * @param bottom its last row
 * @param names from column A, each of the labels above one another
 */
record StackedHeader(int top, int bottom, List<String> names) implements Serializable {
  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  /**
   * Looks for one below the titles.
   *
   * @param rows the first that have cells
   * @param width the columns of the table
   */
  static Optional<StackedHeader> find(
      List<SheetRow> rows, List<Range> merges, int margin, int width) {
    int last = rows.isEmpty() ? 0 : rows.get(rows.size() - 1).number();
    Top top =
        new Top(rows, merges.stream().filter(merge -> merge.top() <= last).toList(), margin, width);
    for (int first = 0; first < rows.size(); first++) {
      int end = first;
      while (top.continuesBelow(end)) {
        end++;
      }
      if (end > first) {
        return Optional.of(top.header(first, end));
      }
      if (!top.isSparse(rows.get(first))) {
        break;
      }
    }
    return Optional.empty();
  }

  /** The first rows of a sheet, and their merged cells. */
  private record Top(List<SheetRow> rows, List<Range> merges, int margin, int width) {
    boolean isSparse(SheetRow row) {
      return 2 * row.filled().count() <= width;
    }

    /** Whether a row holds labels, and so does the one below it. */
    boolean continuesBelow(int index) {
      if (index + 1 == rows.size()) {
        return false;
      }
      SheetRow upper = rows.get(index);
      SheetRow lower = rows.get(index + 1);
      List<Range> own =
          merges.stream()
              .filter(merge -> merge.top() == upper.number() && upper.has(merge.left()))
              .toList();
      List<Range> groups =
          own.stream()
              .filter(
                  merge ->
                      merge.right() > merge.left()
                          && merge.bottom() + 1 == lower.number()
                          && IntStream.rangeClosed(merge.left(), merge.right())
                                  .filter(lower::has)
                                  .count()
                              > 1)
              .toList();
      boolean mergedDown = own.stream().anyMatch(merge -> merge.hasRow(lower.number()));
      boolean words = lower.filled().noneMatch(column -> isNumber(lower.at(column)));
      if (groups.isEmpty()) {
        return mergedDown && words && !isSparse(upper) && standsAboveNumbers(index + 1);
      }
      int[] singles =
          upper
              .filled()
              .filter(column -> groups.stream().noneMatch(group -> group.hasColumn(column)))
              .toArray();
      boolean title =
          groups.size() == 1
              && groups.get(0).left() == margin
              && IntStream.of(singles).allMatch(lower::has);
      if (title || mergedDown) {
        return !title;
      }
      if (IntStream.of(singles).anyMatch(lower::has)) {
        // The upper row may be all of the header, above a first row of text.
        return words && standsAboveNumbers(index + 1);
      }
      return words || lower.filled().anyMatch(column -> labelAt(upper, column).isEmpty());
    }

    private boolean standsAboveNumbers(int index) {
      return rows.subList(index + 1, rows.size()).stream()
          .anyMatch(
              below -> rows.get(index).filled().anyMatch(column -> isNumber(below.at(column))));
    }

    private static boolean isNumber(Cell cell) {
      return NUMBER.matcher(cell.text()).matches() && !YEAR.matcher(cell.text()).matches();
    }

    private String labelAt(SheetRow row, int column) {
      return row.at(
              merges.stream()
                  .filter(merge -> merge.top() == row.number() && merge.hasColumn(column))
                  .mapToInt(Range::left)
                  .findFirst()
                  .orElse(column))
          .text()
          .strip();
    }

    StackedHeader header(int first, int last) {
      List<String> names = new ArrayList<>();
      for (int column = 0; column < margin + width; column++) {
        int at = column;
        names.add(
            rows.subList(first, last + 1).stream()
                .map(row -> labelAt(row, at))
                .filter(label -> !label.isEmpty())
                .distinct()
                .collect(Collectors.joining(" ")));
      }
      int bottom = rows.get(last).number();
      // pandas names its index in a row of its own.
      if (last + 1 < rows.size()) {
        SheetRow next = rows.get(last + 1);
        if (next.number() == bottom + 1
            && next.filled().allMatch(column -> names.get(column).isEmpty())) {
          next.filled().forEach(column -> names.set(column, next.at(column).text()));
          bottom++;
        }
      }
      return new StackedHeader(rows.get(first).number(), bottom, names);
    }
  }
}
