package io.github.avrojoin.storage.format.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a sheet row by row, as it is stored. */
final class SheetRows implements Closeable {
  static final int MOST_COLUMNS = 16_384;
  static final int MOST_ROWS = 1_048_576;

  private final Xml xml;
  private final CellTexts texts;
  private final List<Range> merges = new ArrayList<>();
  private int number;

  SheetRows(Xml xml, CellTexts texts) {
    this.xml = xml;
    this.texts = texts;
  }

  /** The next row that has cells, or null. */
  @Nullable SheetRow next() throws IOException {
    for (String name = xml.nextWithin(""); name != null; name = xml.nextWithin("")) {
      if (name.equals("mergeCell")) {
        merges.add(Range.of(xml.attribute("ref")));
      } else if (name.equals("row")) {
        SheetRow row = readRow();
        if (!row.isBlank()) {
          return row;
        }
      }
    }
    return null;
  }

  /** The merged cells, which are known only after the last row. */
  List<Range> merges() {
    return merges;
  }

  private SheetRow readRow() throws IOException {
    String stated = xml.attribute("r");
    number = stated.matches("\\d{1,7}") ? Integer.parseInt(stated) : number + 1;
    SheetRow row = SheetRow.blank(number);
    int column = -1;
    while (xml.find("c", "row")) {
      column = columnOf(xml.attribute("r"), column + 1);
      Cell cell = readCell();
      if (!cell.isEmpty()) {
        row.set(column, cell);
      }
    }
    return row;
  }

  private Cell readCell() throws IOException {
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    String value = null;
    String formula = null;
    for (String name = xml.nextWithin("c"); name != null; name = xml.nextWithin("c")) {
      switch (name) {
        case "f" -> formula = xml.text();
        case "v" -> value = xml.text();
        case "is" -> value = xml.richText(name);
        default -> {}
      }
    }
    if (formula != null && (value == null || (value.isEmpty() && !type.equals("str")))) {
      return Cell.uncalculated(formula);
    }
    if (value == null) {
      return Cell.EMPTY;
    }
    boolean zero = formula != null && value.equals("0") && (type.isEmpty() || type.equals("n"));
    return new Cell(
        texts.of(type, style, value),
        type.equals("e") ? Cell.State.ERROR : zero ? Cell.State.ZERO : Cell.State.VALUE,
        formula);
  }

  static int columnOf(String reference, int otherwise) throws IOException {
    int column = 0;
    for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
      column = 26 * column + reference.charAt(i) - 'A' + 1;
    }
    column = column == 0 ? otherwise : column - 1;
    if (column >= MOST_COLUMNS) {
      throw new IOException("a cell lies beyond the last column");
    }
    return column;
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
