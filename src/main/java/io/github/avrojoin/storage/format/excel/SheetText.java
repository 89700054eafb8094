package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.storage.format.RenderedText;
import io.github.avrojoin.storage.format.ZipArchive;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A sheet as CSV, with a line for each of its rows. */
final class SheetText extends InputStream implements RenderedText {
  /** A cell that holds no value, and the offset of its row. */
  private record Flaw(long offset, String place, Cell cell) {}

  private final Sheet sheet;
  private final ShownRows rows;
  private final ByteBuilder line = new ByteBuilder();
  private final Deque<Flaw> flaws = new ArrayDeque<>();
  private long lineOffset;
  private int next;

  SheetText(Sheet sheet, ShownRows rows) {
    this.sheet = sheet;
    this.rows = rows;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int size) throws IOException {
    if (next == line.length() && size > 0) {
      SheetRow row = rows.next();
      if (row == null) {
        return -1;
      }
      render(row);
    }
    int given = Math.min(size, line.length() - next);
    System.arraycopy(line.array(), next, bytes, from, given);
    next += given;
    return given;
  }

  private void render(SheetRow row) {
    lineOffset += line.length();
    line.clear();
    next = 0;
    int first = sheet.margin() == 0 || row.firstFilled() < sheet.margin() ? 0 : sheet.margin();
    for (int i = first;
        !row.isBlank() && i < Math.max(row.cells().size(), sheet.margin() + sheet.width());
        i++) {
      if (i > first) {
        line.add(',');
      }
      Cell cell = row.at(i);
      String text = cell.text();
      line.addText(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
      if (cell.state() == Cell.State.UNCALCULATED
          || (cell.state() == Cell.State.ERROR && !sheet.nulls().contains(text))) {
        flaws.add(new Flaw(lineOffset, Range.letters(i) + row.number(), cell));
      }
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
  public @Nullable Message faultAt(long offset) throws IOException {
    Message fault = null;
    while (!flaws.isEmpty() && flaws.element().offset() <= offset) {
      Flaw flaw = flaws.remove();
      if (flaw.offset() == offset && flaw.cell().state() == Cell.State.UNCALCULATED) {
        throw new ZipArchive.RefusedException(
            "the formula in "
                + flaw.place()
                + " was never calculated, and has no stored result. Open the workbook in Excel and"
                + " save it");
      }
      if (flaw.offset() == offset && fault == null) {
        String error = Display.visible(flaw.cell().text());
        fault =
            Message.of(
                "the cell {} holds the error {}. If that means null, add {} with '{}'.",
                flaw.place(),
                error,
                sheet.valueFormat().option("null"),
                error);
      }
    }
    return fault;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
