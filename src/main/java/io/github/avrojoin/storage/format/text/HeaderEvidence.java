package io.github.avrojoin.storage.format.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the cells of one of the first rows, and the columns below them, say of its being a header.
 */
final class HeaderEvidence {
  private static final Pattern PERIOD =
      Pattern.compile("(19|20)\\d\\d((0[1-9]|1[0-2])([0-3]\\d)?)?");
  private static final Pattern DIGITS = Pattern.compile("\\d[\\d.,]*+");
  private static final Pattern FRACTION = Pattern.compile("-?\\d*[.,]\\d+");

  /** A few rows tell a column's kind, and a wide table has many columns. */
  private static final int TELLING_ROWS = 20;

  /** What one cell is to the cells below it. */
  private enum Sign {
    /** A word above values, or a date above numbers. */
    NAME,
    /** Text with a digit above values, which may also be an odd one of them. */
    CODE,
    /** A year, or a month as 202401, above other numbers. */
    PERIOD,
    /** A number among numbers. */
    NUMBER,
    /** A time or an address among its like. */
    VALUE,
    /** Text that comes again below, but for its digits. */
    ECHO,
    NONE
  }

  private final List<Sign> signs = new ArrayList<>();
  private final List<String> cells;

  HeaderEvidence(List<HeadRow> rows, int row) {
    cells = rows.get(row).cells();
    List<HeadRow> below = rows.get(row).others(rows.subList(row + 1, rows.size()));
    List<HeadRow> telling = below.subList(0, Math.min(TELLING_ROWS, below.size()));
    for (int column = 0; column < cells.size(); column++) {
      int at = column;
      signs.add(
          sign(
              cells.get(at).strip(),
              CellKind.ofColumn(telling, at),
              below.stream().map(other -> other.cells().get(at).strip()).toList()));
    }
  }

  private static Sign sign(String cell, CellKind column, List<String> below) {
    CellKind own = CellKind.of(cell);
    if (own == CellKind.MISSING) {
      return cell.equals(NullCells.HIVE) ? Sign.ECHO : Sign.NONE;
    }
    if (own != column && column.isValue()) {
      return own == CellKind.TEXT && DIGITS.matcher(cell).find() ? Sign.CODE : Sign.NAME;
    }
    if (own == CellKind.TEXT) {
      return below.contains(cell) || hasTheirShape(cell, below) ? Sign.ECHO : Sign.NONE;
    }
    if (PERIOD.matcher(cell).matches()
        && 2 * below.stream().filter(PERIOD.asMatchPredicate()).count() <= below.size()) {
      return below.size() > 1 && below.stream().allMatch(FRACTION.asMatchPredicate())
          ? Sign.NAME
          : Sign.PERIOD;
    }
    if (column == CellKind.MISSING || below.stream().anyMatch(other -> CellKind.of(other) == own)) {
      return own == CellKind.NUMBER ? Sign.NUMBER : Sign.VALUE;
    }
    return Sign.NONE;
  }

  /** As with amounts such as $5.00, and codes such as A001. */
  private static boolean hasTheirShape(String cell, List<String> below) {
    String shape = DIGITS.matcher(cell).replaceAll("0");
    return shape.contains("0")
        && !below.isEmpty()
        && below.stream().allMatch(other -> DIGITS.matcher(other).replaceAll("0").equals(shape));
  }

  /** Whether the row cannot well be data. */
  boolean provesHeader() {
    if (signs.contains(Sign.VALUE)) {
      return false;
    }
    long periods =
        IntStream.range(0, cells.size())
            .filter(at -> signs.get(at) == Sign.PERIOD)
            .mapToObj(cells::get)
            .distinct()
            .count();
    return signs.contains(Sign.NAME)
        || (!signs.contains(Sign.NUMBER) && (signs.contains(Sign.CODE) || periods > 1));
  }

  /** Whether some cell looks like those below it. */
  boolean suggestsData() {
    return Stream.of(Sign.PERIOD, Sign.NUMBER, Sign.VALUE, Sign.ECHO).anyMatch(signs::contains);
  }
}
