package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Unpacking;
import io.github.avrojoin.storage.format.ZipArchive;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of a workbook, and what a pass over it has found.
 *
 * @param margin the empty columns to the left of its table
 * @param width the columns of its table. A row with cells outside them gets more, and so is bad
 * @param mergedDown the cells that are merged over several rows, from the top
 * @param totals the totals rows that are passed over
 * @param placeholders the {@link Cell#formulaFamily families} of formulas whose 0 is no result
 * @param nulls the texts that mean null, which may be errors
 */
record Sheet(
    String name,
    int margin,
    int width,
    @Nullable StackedHeader header,
    List<Range> mergedDown,
    List<Range> totals,
    Set<String> placeholders,
    List<String> nulls,
    ValueFormat valueFormat)
    implements Unpacking {
  private static final int MEASURED_ROWS = 1000;
  private static final int TOP_ROWS = 25;

  /** Reads the whole sheet, since its merged cells are listed after its rows. */
  static Sheet survey(Workbook book, String name, Table options, ValueFormat valueFormat)
      throws IOException {
    int first = SheetRows.MOST_COLUMNS;
    int end = 0;
    int seen = 0;
    List<SheetRow> top = new ArrayList<>();
    BitSet filled = new BitSet();
    Map<String, Boolean> onlyZeros = new HashMap<>();
    List<Range> merges;
    try (SheetRows rows = book.rows(name)) {
      for (SheetRow row = rows.next(); row != null; row = rows.next()) {
        filled.set(row.number());
        if (seen++ < MEASURED_ROWS) {
          first = Math.min(first, row.firstFilled());
          end = Math.max(end, row.cells().size());
          if (top.size() < TOP_ROWS && row.number() > options.skip().orElse(0)) {
            top.add(row);
          }
        }
        // A program that calculates nothing may still be given the results of some formulas.
        for (int column = 0; book.awaitsCalculation() && column < row.cells().size(); column++) {
          Cell cell = row.at(column);
          if (cell.formula() != null) {
            onlyZeros.merge(
                cell.formulaFamily(column), cell.state() == Cell.State.ZERO, Boolean::logicalAnd);
          }
        }
      }
      merges = rows.merges();
    }
    onlyZeros.values().removeIf(zeros -> !zeros);
    int margin = Math.min(first, end);
    boolean headed = options.header().orElse(options.columns().isEmpty());
    return new Sheet(
        name,
        margin,
        end - margin,
        headed ? StackedHeader.find(top, merges, margin, end - margin).orElse(null) : null,
        merges.stream()
            .filter(merge -> merge.bottom() > merge.top())
            .sorted(Comparator.comparingInt(Range::top))
            .toList(),
        book.totalsRows(name).stream()
            .filter(row -> filled.get(row.top()) && !isLeftToFooter(row, filled, options))
            .toList(),
        Set.copyOf(onlyZeros.keySet()),
        options.nulls(),
        valueFormat);
  }

  /**
   * A footer of 0 lines keeps a totals row. A longer one that reaches it counts it, or it would
   * take a row of data instead.
   */
  private static boolean isLeftToFooter(Range totals, BitSet filled, Table options) {
    return options
        .skipFooter()
        .filter(
            lines -> lines == 0 || filled.get(totals.top(), filled.length()).cardinality() <= lines)
        .isPresent();
  }

  @Override
  public String label() {
    return "Excel sheet " + Display.quote(name);
  }

  @Override
  public InputStream open(FSDataInputStream stored, long length) throws IOException {
    return new SheetText(
        this, new ShownRows(this, new Workbook(new ZipArchive(stored, length)).rows(name)));
  }
}
