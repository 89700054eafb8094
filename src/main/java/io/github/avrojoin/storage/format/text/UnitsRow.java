package io.github.avrojoin.storage.format.text;

import java.util.List;
import java.util.regex.Pattern;

/** Knows a row of units, or a second row of labels, below the header. */
final class UnitsRow {
  private static final Pattern UNIT =
      Pattern.compile(
          "\\[[^\\]]{1,16}]|\\([^)]{1,16}\\)|[%‰°\\p{Sc}]|°"
              + " ?[CFK]|[\\p{L}\\p{Sc}]{1,4}/\\p{L}{1,4}[23²³]?|[kcmµμn]?m[23²³]?|[kmµμ]g|[mµμn]s|[gshlLKVWJ]|m[lLVA]|[kMG]?(Hz|Wh)|[kMG][WB]|[hkM]?Pa|(?i:sec(onds)?|min(utes)?|hours|days|years|deg"
              + " ?[CF]?|m?bar|psi|ppm|rpm|mph|lbs?|oz|ft"
              + "|pcs|units|percent|usd|eur|gbp|jpy|cny|chf|yyyy-mm-dd|hh:mm(:ss)?)");

  private UnitsRow() {}

  /** Whether a row has no value, and stands above columns of values as units do. */
  static boolean matches(HeadRow row, List<HeadRow> below) {
    int words = 0;
    boolean unit = false;
    boolean dash = false;
    boolean gap = false;
    boolean described = false;
    for (int column = 0; column < row.width(); column++) {
      String cell = row.cells().get(column).strip();
      CellKind own = CellKind.of(cell);
      int at = column;
      if (own.isValue()) {
        return false;
      }
      if (cell.isEmpty()) {
        gap |= below.stream().noneMatch(other -> other.cells().get(at).isBlank());
      } else if (CellKind.ofColumn(below, column).isValue()) {
        boolean word =
            own == CellKind.TEXT
                && !Character.isDigit(cell.charAt(0))
                && !Character.isDigit(cell.charAt(cell.length() - 1));
        unit |=
            own == CellKind.TEXT
                && UNIT.matcher(cell).matches()
                && !cell.matches("\\([\\p{Sc}\\d., ]*\\d\\)");
        words += word ? 1 : 0;
        dash |= cell.equals("-");
      } else {
        described = true;
      }
    }
    // A row with a name of its own, such as "Ada,unknown", is data unless it names a unit.
    return unit || (!described && (words > 1 || (gap && (words > 0 || dash))));
  }
}
