package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.common.display.Display;
import java.io.IOException;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A block of cells with its edges. Rows count from 1, as Excel shows them, and columns from 0. */
record Range(int top, int left, int bottom, int right) implements Serializable {
  private static final Pattern REFERENCE =
      Pattern.compile("([A-Z]{1,3})(\\d{1,7})(?::([A-Z]{1,3})(\\d{1,7}))?");

  /** Reads a reference such as {@code B2:C5}. */
  static Range of(String reference) throws IOException {
    Matcher parts = REFERENCE.matcher(reference.replace("$", ""));
    if (!parts.matches()) {
      throw new IOException("it has the range " + Display.quote(reference));
    }
    int end = parts.group(3) == null ? 1 : 3;
    return new Range(
        Integer.parseInt(parts.group(2)),
        SheetRows.columnOf(parts.group(1), 0),
        Integer.parseInt(parts.group(end + 1)),
        SheetRows.columnOf(parts.group(end), 0));
  }

  static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  boolean hasRow(int row) {
    return top <= row && row <= bottom;
  }

  boolean hasColumn(int column) {
    return left <= column && column <= right;
  }
}
