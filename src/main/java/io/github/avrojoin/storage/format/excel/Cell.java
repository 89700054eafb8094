package io.github.avrojoin.storage.format.excel;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a sheet.
 *
 * @param formula null for a constant
 */
record Cell(String text, State state, @Nullable String formula) {
  static final Cell EMPTY = new Cell("", State.VALUE, null);

  /** What the cell stores. */
  enum State {
    VALUE,
    ERROR,
    /** A formula's result of 0, which may only stand in for the real one. */
    ZERO,
    /** A formula without a result. */
    UNCALCULATED
  }

  static Cell of(String text) {
    return new Cell(text, State.VALUE, null);
  }

  static Cell uncalculated(String formula) {
    return new Cell("=" + formula, State.UNCALCULATED, formula);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** What it shares with the cells of its column that its formula was copied to. */
  String formulaFamily(int column) {
    StringBuilder family = new StringBuilder().append(column).append(' ');
    Objects.requireNonNull(formula)
        .chars()
        .filter(c -> !Character.isDigit(c))
        .forEach(c -> family.append((char) c));
    return family.toString();
  }
}
