package io.github.avrojoin.format.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a sheet row by row. */
final class SheetRows implements Closeable {
  static final int MOST_COLUMNS = 16_384;
  static final int MOST_ROWS = 1_048_576;

  /** Stands for the type of a formula whose result is not stored. Its value is then its place. */
  static final String UNCOMPUTED = "uncomputed";

  /** Gives a cell's text, as {@link CellTexts#of} does. */
  @FunctionalInterface
  interface Texts {
    String of(String type, String style, String value) throws IOException;
  }

  private final Xml xml;
  private final Texts texts;
  private final List<String> cells = new ArrayList<>();
  private int number;

  SheetRows(Xml xml, Texts texts) {
    this.xml = xml;
    this.texts = texts;
  }

  /** Goes to the next row that is stored. */
  boolean next() throws IOException {
    if (!xml.find("row", "")) {
      return false;
    }
    String stated = xml.attribute("r");
    number = stated.matches("\\d{1,7}") ? Integer.parseInt(stated) : number + 1;
    cells.clear();
    int column = -1;
    while (xml.find("c", "row")) {
      column = columnOf(xml.attribute("r"), column + 1);
      String text = readCell();
      if (!text.isEmpty()) {
        while (cells.size() <= column) {
          cells.add("");
        }
        cells.set(column, text);
      }
    }
    return true;
  }

  private String readCell() throws IOException {
    String place = xml.attribute("r");
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    String value = "";
    boolean formula = false;
    for (String name = xml.nextWithin("c"); name != null; name = xml.nextWithin("c")) {
      formula |= name.equals("f");
      if (name.equals("v")) {
        value = xml.text();
      } else if (name.equals("is")) {
        value = xml.richText(name);
      }
    }
    if (formula && value.isEmpty() && !type.equals("str")) {
      return texts.of(UNCOMPUTED, style, place);
    }
    return texts.of(type, style, value);
  }

  private static int columnOf(String reference, int otherwise) throws IOException {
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

  /** Counted from 1. */
  int number() {
    return number;
  }

  /** The row from column A to its last cell that is not empty. */
  List<String> cells() {
    return cells;
  }

  int firstFilled() {
    return (int) cells.stream().takeWhile(String::isEmpty).count();
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
