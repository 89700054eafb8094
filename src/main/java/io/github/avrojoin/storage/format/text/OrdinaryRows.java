package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;
import java.util.List;

/**
 * Reads, a batch at a time, the rows about which the {@link Tokenizer} and the {@link RowInspector}
 * would have nothing to say. It never judges a row: it stops before any that may be blank, bad or
 * no row at all.
 */
final class OrdinaryRows {
  private static final int FEWEST_ROWS = 32;

  private final Tokenizer tokens;
  private final CellScanner scanner;
  private final TextCells cells;
  private final HeaderCopies copies;
  private final int width;
  private final int names;
  private final boolean namesHaveQuotes;
  private final byte delimiter;
  private final byte[] comment;
  private final boolean doubtsHash;
  private final int capacity;

  /** The first bytes that call for a closer look at a row. */
  private final boolean[] suspect = new boolean[256];

  private final ByteSlice cell = new ByteSlice();

  /** Fewer are scanned after a bad row, since the work on those behind it is lost. */
  private int mostRows;

  private int cellsInRow;

  OrdinaryRows(TextLayout layout, List<TextField> fields, Tokenizer tokens) {
    this.tokens = tokens;
    Dialect dialect = layout.dialect();
    List<String> header = layout.checks().header();
    scanner = new CellScanner(dialect);
    cells = new TextCells(layout, fields, scanner);
    copies = new HeaderCopies(header, tokens);
    width = layout.width();
    names = Math.min(width, header.size());
    namesHaveQuotes =
        !dialect.quote().isEmpty() && String.join("", header).contains(dialect.quote());
    delimiter = (byte) dialect.delimiter().charAt(0);
    comment = dialect.comment().getBytes(UTF_8);
    doubtsHash = layout.checks().comments();
    capacity = Batch.rowsFor(width);
    mostRows = capacity;
    cellsInRow = width;
    for (byte first :
        (" \t\r\n#" + dialect.delimiter() + dialect.quote() + dialect.comment()).getBytes(UTF_8)) {
      suspect[first & 0xFF] = true;
    }
    suspect[CellPrinter.BYTE_ORDER_MARK[0] & 0xFF] = true;
  }

  /**
   * Expects rows with as many cells as the tokenizer's, which is a good one. Some files end each
   * line in a delimiter.
   */
  void expectLikeCurrent() {
    cellsInRow = tokens.cells();
  }

  /** The ordinary rows that come next and start before an offset. There may be none. */
  Batch next(long end) {
    int from = tokens.nextPlace();
    int to = Math.max(from, Math.min(tokens.lastLinesPlace(), from + Batch.MOST_BYTES));
    int found = scanner.scan(tokens.buffer(), from, to, cellsInRow, mostRows);
    int lastStart = from + (int) Math.min(Batch.MOST_BYTES, end - tokens.nextOffset() - 1);
    int textEnd = scanner.start(found, 0);
    Batch batch =
        cells.parse(
            countOrdinary(
                found,
                lastStart,
                scanner.isAscii() ? textEnd : TextFaults.endOfUtf8(scanner.text(), from, textEnd)));
    int rows = batch.size();
    mostRows = Math.min(capacity, Math.max(FEWEST_ROWS, 2 * (rows < found ? rows : mostRows)));
    tokens.skipLines(rows, scanner.start(rows, 0));
    return batch;
  }

  /** The last batch's rows as they stand in the file. */
  Flat text(Flat into) {
    return scanner.ranges(0, cellsInRow - 1, cells.size(), into);
  }

  private int countOrdinary(int rows, int lastStart, int textEnd) {
    byte[] text = scanner.text();
    for (int row = 0; row < rows; row++) {
      int start = scanner.start(row, 0);
      if (start > lastStart
          || scanner.start(row + 1, 0) > textEnd
          || (suspect[text[start] & 0xFF]
              && mayBeNoRow(text, start, scanner.end(row, cellsInRow - 1)))
          || (cellsInRow > width && scanner.end(row, width) > scanner.start(row, width))
          || mayBeHeader(text, row)) {
        return row;
      }
    }
    return rows;
  }

  private boolean mayBeNoRow(byte[] text, int start, int end) {
    int at = start;
    while (at < end && (text[at] == delimiter || text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    // A row of nulls ends in empty quotes.
    return at == end
        || (at == end - 2 && scanner.isQuote(text[at]))
        || (doubtsHash && text[start] == '#')
        || startsWith(text, start, end, CellPrinter.BYTE_ORDER_MARK)
        || (comment.length > 0 && startsWith(text, start, end, comment));
  }

  private static boolean startsWith(byte[] text, int start, int end, byte[] prefix) {
    return text[start] == prefix[0]
        && Arrays.equals(
            text, start, Math.min(end, start + prefix.length), prefix, 0, prefix.length);
  }

  private boolean mayBeHeader(byte[] text, int row) {
    for (int column = 0; column < names; column++) {
      int start = scanner.start(row, column);
      int quotes = scanner.isQuote(text[start]) ? 1 : 0;
      if (!copies.mayBeName(cell.set(text, start + quotes, scanner.end(row, column) - quotes))
          && !(namesHaveQuotes && quotes > 0)) {
        return false;
      }
    }
    return names > 0;
  }
}
