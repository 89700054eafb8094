package io.github.avrojoin.format.excel;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.format.Unpacking;
import io.github.avrojoin.format.ZipArchive;
import io.github.avrojoin.row.ByteBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * One sheet of a workbook, as CSV with a line for each of its rows.
 *
 * @param margin the empty columns to the left of its table
 * @param width the columns of its table. A row with cells outside them gets more, and so is bad
 */
record Sheet(String name, int margin, int width) implements Unpacking {
  private static final int MEASURED_ROWS = 1000;

  /** Finds the columns that a sheet's first rows fill. */
  static Sheet measure(Workbook book, String name) throws IOException {
    int first = SheetRows.MOST_COLUMNS;
    int end = 0;
    try (SheetRows rows = new SheetRows(book.open(name), (type, style, value) -> value)) {
      int seen = 0;
      while (seen < MEASURED_ROWS && rows.next()) {
        if (!rows.cells().isEmpty()) {
          seen++;
          first = Math.min(first, rows.firstFilled());
          end = Math.max(end, rows.cells().size());
        }
      }
    }
    return new Sheet(name, Math.min(first, end), Math.max(0, end - first));
  }

  @Override
  public String label() {
    return name.isEmpty() ? "Excel" : "Excel sheet " + Display.quote(name);
  }

  @Override
  public InputStream open(FSDataInputStream stored, long length) throws IOException {
    Workbook book = new Workbook(new ZipArchive(stored, length));
    CellTexts texts = book.cellTexts();
    return new Csv(new SheetRows(book.open(name), texts::of), margin, width);
  }

  private static final class Csv extends InputStream {
    private final SheetRows rows;
    private final int margin;
    private final int width;
    private final ByteBuilder line = new ByteBuilder();
    private int next;
    private int lines;

    Csv(SheetRows rows, int margin, int width) {
      this.rows = rows;
      this.margin = margin;
      this.width = width;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int size) throws IOException {
      if (next == line.length() && size > 0) {
        if (!rows.next()) {
          return -1;
        }
        render();
      }
      int given = Math.min(size, line.length() - next);
      System.arraycopy(line.array(), next, bytes, from, given);
      next += given;
      return given;
    }

    private void render() {
      line.clear();
      next = 0;
      while (++lines < rows.number()) {
        line.add('\n');
      }
      List<String> cells = rows.cells();
      int first = margin == 0 || rows.firstFilled() < margin ? 0 : margin;
      for (int i = first; !cells.isEmpty() && i < Math.max(cells.size(), margin + width); i++) {
        if (i > first) {
          line.add(',');
        }
        String cell = i < cells.size() ? cells.get(i) : "";
        line.addText(needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
      }
      line.add('\n');
    }

    private static boolean needsQuotes(String cell) {
      for (int i = 0; i < cell.length(); i++) {
        if (",\"\r\n".indexOf(cell.charAt(i)) >= 0) {
          return true;
        }
      }
      return false;
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }
}
