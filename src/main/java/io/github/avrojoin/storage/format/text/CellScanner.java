package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.batch.Flat;
import java.util.Arrays;

/**
 * Finds the cells of many rows at once, 64 bytes at a step. It stops before the first row that is
 * not one line of the expected number of cells, each either free of quotes or wholly within them.
 * The {@link Tokenizer} says what such a row is.
 */
final class CellScanner {
  /** It looks at most this far past its limit. */
  static final int BLOCK = BlockMarks.BLOCK;

  /** A column has a cell in quotes. */
  static final int QUOTED = 1;

  /** A column has a quote within quotes. */
  static final int DOUBLED_QUOTE = 2;

  /** A column has a backslash, and so perhaps the null of Hive. */
  static final int BACKSLASH = 4;

  private static final int NO_QUOTE = 256;

  private final byte delimiter;
  private final int quote;

  private final BlockMarks blocks;

  private byte[] text = {};

  /**
   * The place before the first row, and then that of the delimiter or line feed after each cell.
   */
  private int[] bounds = {};

  private byte[] marks = {};
  private int width;
  private int limit;
  private boolean inQuotes;
  private boolean isAscii;

  CellScanner(Dialect dialect) {
    delimiter = (byte) dialect.delimiter().charAt(0);
    quote = dialect.quote().isEmpty() ? NO_QUOTE : dialect.quote().charAt(0);
    blocks = new BlockMarks(delimiter, quote == NO_QUOTE ? '\r' : quote);
  }

  static boolean reads(Dialect dialect) {
    String delimiter = dialect.delimiter();
    return delimiter.length() == 1
        && delimiter.charAt(0) < 0x80
        && !("\r\n" + dialect.quote()).contains(delimiter)
        && dialect.escape().isEmpty();
  }

  /** Finds rows of so many cells that end before {@code to}, and gives their number. */
  int scan(byte[] bytes, int from, int to, int cells, int mostRows) {
    int mostCells = Math.min(mostRows * cells, to - from);
    if (bounds.length <= mostCells + BLOCK) {
      bounds = new int[mostCells + BLOCK + 1];
    }
    if (marks.length < cells) {
      marks = new byte[cells];
    }
    Arrays.fill(marks, (byte) 0);
    text = bytes;
    width = cells;
    limit = to;
    inQuotes = false;
    isAscii = true;
    bounds[0] = from - 1;
    int found = 0;
    int rows = 0;
    for (int at = from; at < limit && found < mostCells; ) {
      int count = Math.min(BlockMarks.MOST_BLOCKS, (limit - at + BLOCK - 1) / BLOCK);
      blocks.mark(bytes, at, count);
      for (int block = 0; block < count && at < limit && found < mostCells; block++, at += BLOCK) {
        long counts = scanBlock(block, at, found, rows);
        found = (int) counts;
        rows = (int) (counts >>> Integer.SIZE);
      }
    }
    return Math.min(rows, mostRows);
  }

  /** Goes on from so many cells and rows, and gives the new numbers: the rows in the high half. */
  private long scanBlock(int block, int at, int found, int rows) {
    blocks.select(block);
    isAscii &= blocks.isAscii();
    long lineFeeds = blocks.lineFeedBits;
    long ends = blocks.delimiterBits | lineFeeds;
    if (!blocks.isPlain() || inQuotes) {
      ends = outsideQuotes(at, ends, lineFeeds, found);
      lineFeeds &= ends;
    }
    for (; lineFeeds != 0; lineFeeds &= lineFeeds - 1) {
      int cells = found + Long.bitCount(ends & (lineFeeds ^ (lineFeeds - 1)));
      if (cells != (rows + 1) * width || at + Long.numberOfTrailingZeros(lineFeeds) >= limit) {
        limit = 0;
        break;
      }
      rows++;
    }
    int[] places = bounds;
    for (; ends != 0; ends &= ends - 1) {
      places[++found] = at + Long.numberOfTrailingZeros(ends);
    }
    return (long) rows << Integer.SIZE | found;
  }

  /**
   * Those ends of a block that are not within quotes. It marks the columns, and lowers the limit to
   * anything irregular.
   */
  private long outsideQuotes(int at, long ends, long lineFeeds, int found) {
    long quoteBits = quote == NO_QUOTE ? 0 : blocks.bitsOf(BlockMarks.QUOTE);
    long returns = blocks.bitsOf(BlockMarks.RETURN);
    long backslashes = blocks.bitsOf(BlockMarks.BACKSLASH);
    long inside = inQuotes ? ~parity(quoteBits) : parity(quoteBits);
    inQuotes = inside < 0;
    long outside = ends & ~inside;
    long irregular = (lineFeeds | returns) & inside;
    for (; returns != 0; returns &= returns - 1) {
      irregular |=
          text[at + Long.numberOfTrailingZeros(returns) + 1] == '\n'
              ? 0
              : Long.lowestOneBit(returns);
    }
    for (long closing = quoteBits & ~inside; closing != 0; closing &= closing - 1) {
      byte after = text[at + Long.numberOfTrailingZeros(closing) + 1];
      irregular |=
          after == delimiter || after == '\n' || after == '\r' || after == quote
              ? 0
              : Long.lowestOneBit(closing);
    }
    for (long opening = quoteBits & inside; opening != 0; opening &= opening - 1) {
      int place = at + Long.numberOfTrailingZeros(opening) - 1;
      byte before = place == bounds[0] ? delimiter : text[place];
      irregular |=
          before == delimiter || before == '\n' || before == quote ? 0 : Long.lowestOneBit(opening);
      mark(found, outside, opening, before == quote ? DOUBLED_QUOTE : QUOTED);
    }
    for (; backslashes != 0; backslashes &= backslashes - 1) {
      mark(found, outside, backslashes, BACKSLASH);
    }
    if (irregular != 0) {
      limit = Math.min(limit, at + Long.numberOfTrailingZeros(irregular));
    }
    return outside;
  }

  /** Sets each bit that has an odd number of set bits at or below it. */
  private static long parity(long bits) {
    for (int shift = 1; shift < Long.SIZE; shift *= 2) {
      bits ^= bits << shift;
    }
    return bits;
  }

  /** Marks the column in which the lowest of some bits lies. */
  private void mark(int found, long ends, long bits, int mark) {
    int column = (found + Long.bitCount(ends & (Long.lowestOneBit(bits) - 1))) % width;
    marks[column] = (byte) (marks[column] | mark);
  }

  byte[] text() {
    return text;
  }

  boolean isQuote(byte c) {
    return c == quote;
  }

  /** Whether the rows are known to be ASCII. */
  boolean isAscii() {
    return isAscii;
  }

  /** What some cell of a column may have. Cells of a column with no marks stand for themselves. */
  int marks(int column) {
    return marks[column];
  }

  /** Where a cell starts. The first of the row after the last is where the rows end. */
  int start(int row, int column) {
    return bounds[row * width + column] + 1;
  }

  int end(int row, int column) {
    int end = bounds[row * width + column + 1];
    return column == width - 1 && end > 0 && text[end - 1] == '\r' ? end - 1 : end;
  }

  /** Points a vector at the cells from one column to another, as they are written. */
  Flat ranges(int first, int last, int rows, Flat into) {
    into.reset(rows, false).bytes = text;
    int[] places = bounds;
    int[] starts = into.starts;
    int[] ends = into.ends;
    int step = width;
    for (int row = 0, at = 0; row < rows; row++, at += step) {
      starts[row] = places[at + first] + 1;
      ends[row] = places[at + last + 1];
    }
    if (last == step - 1) {
      dropReturns(text, ends, rows);
    }
    return into;
  }

  private static void dropReturns(byte[] text, int[] ends, int rows) {
    for (int row = 0; row < rows; row++) {
      ends[row] -= ends[row] > 0 && text[ends[row] - 1] == '\r' ? 1 : 0;
    }
  }
}
