package io.github.avrojoin.storage.format.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a sheet as a person reads them: with one header, no totals, and the value of merged
 * cells in each of their rows.
 */
final class ShownRows implements Closeable {
  private final Sheet sheet;
  private final SheetRows stored;
  private final Map<Range, Cell> openMerges = new HashMap<>();
  private int nextMerge;
  private int number;
  private @Nullable SheetRow ahead;
  private List<Cell> above = List.of();

  ShownRows(Sheet sheet, SheetRows stored) {
    this.sheet = sheet;
    this.stored = stored;
  }

  /** The next row, blank or not, or null after the last. */
  @Nullable SheetRow next() throws IOException {
    number++;
    openMerges.keySet().removeIf(merge -> merge.bottom() < number);
    ahead = ahead == null ? stored.next() : ahead;
    if (ahead == null && (openMerges.isEmpty() || above.isEmpty())) {
      return null;
    }
    SheetRow row = SheetRow.blank(number);
    if (ahead != null && ahead.number() <= number) {
      row = ahead;
      ahead = null;
    }
    fillMerged(row);
    for (int column = 0; column < row.cells().size(); column++) {
      Cell cell = row.at(column);
      if (cell.state() == Cell.State.ZERO
          && sheet.placeholders().contains(cell.formulaFamily(column))) {
        row.set(column, Cell.uncalculated(Objects.requireNonNull(cell.formula())));
      }
    }
    for (Range totals : sheet.totals()) {
      for (int column = totals.left();
          totals.hasRow(number) && column <= totals.right();
          column++) {
        row.set(column, Cell.EMPTY);
      }
    }
    StackedHeader header = sheet.header();
    if (header != null && number >= header.top() && number <= header.bottom()) {
      row = SheetRow.blank(number);
      for (int column = 0; number == header.bottom() && column < header.names().size(); column++) {
        row.set(column, Cell.of(header.names().get(column)));
      }
    }
    return row;
  }

  private void fillMerged(SheetRow row) {
    List<Range> merges = sheet.mergedDown();
    if (merges.isEmpty()) {
      return;
    }
    boolean hasOwnCells = !row.isBlank();
    openMerges.forEach((merge, cell) -> row.set(merge.left(), cell));
    for (; nextMerge < merges.size() && merges.get(nextMerge).top() <= number; nextMerge++) {
      Range merge = merges.get(nextMerge);
      if (row.has(merge.left())) {
        openMerges.put(merge, row.at(merge.left()));
      }
    }
    // Where all of a row's cells are merged down, it is one tall row.
    if (!hasOwnCells && (above.isEmpty() || row.cells().equals(above))) {
      row.cells().clear();
    }
    above = List.copyOf(row.cells());
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
