package io.github.avrojoin.storage.format.text;

import java.util.List;

/**
 * The first rows of a file in one dialect, and how well that dialect suits them.
 *
 * @param width the number of cells that most rows have
 * @param agreeing how many rows have it
 */
record DialectFit(Dialect dialect, List<HeadRow> rows, int width, int agreeing) {
  /** Titles are looked for in this many rows. */
  static final int TOP = 20;

  static DialectFit of(Dialect dialect, List<HeadRow> rows) {
    DialectFit best = new DialectFit(dialect, rows, 1, 0);
    for (int width :
        rows.stream().mapToInt(HeadRow::width).filter(width -> width > 1).distinct().toArray()) {
      int agreeing = (int) rows.stream().filter(row -> row.fits(width)).count();
      if (agreeing > best.agreeing) {
        best = new DialectFit(dialect, rows, width, agreeing);
      }
    }
    return best;
  }

  /** The first of the top rows that has the usual width and all these names, or -1. */
  int rowNaming(List<String> names) {
    for (int i = 0; !names.isEmpty() && i < Math.min(TOP, rows.size()); i++) {
      if ((rows.get(i).fits(width) || (i == 0 && rows.get(i).width() > 1))
          && rows.get(i).naming(names) == names.size()) {
        return i;
      }
    }
    return -1;
  }

  /** How many rows stand above the header: none, unless all of them look like titles. */
  int titles() {
    for (int header = 0; header < Math.min(TOP, rows.size()); header++) {
      HeadRow row = rows.get(header);
      // Spreadsheets pad a title, or labels for groups of columns, to the table's width.
      boolean padded =
          row.filled() > 0
              && 2 * row.filled() <= width
              && (width > 2 || !row.cells().get(0).isBlank());
      if (row.fits(width) && !padded) {
        return rows.subList(0, header).stream().allMatch(above -> isTitle(above, row)) ? header : 0;
      }
    }
    return 0;
  }

  /**
   * A header that is merely shorter than its rows must not pass for a title, or the first row would
   * become the header.
   */
  private boolean isTitle(HeadRow above, HeadRow header) {
    if (header.numbers() == header.filled()) {
      return false;
    }
    boolean wordsOnly = header.numbers() == 0;
    return above.width() <= 1
        || (wordsOnly && (2 * above.filled() <= width || header.afterBlank()));
  }
}
