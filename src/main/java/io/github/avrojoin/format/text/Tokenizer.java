package io.github.avrojoin.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Limits;
import io.github.avrojoin.row.Octets;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Cuts UTF-8 text into rows and cells, as RFC 4180 says, without making strings. A quote opens a
 * cell only as its first character, so {@code 5" disk} is plain text. Unlike a CSV library it knows
 * the byte offset of each row, which splitting and rejects need.
 */
final class Tokenizer {
  private static final int PADDING = 2 * Long.BYTES;
  private static final int MORE = -1;
  private static final int NO_QUOTE = 256;

  /**
   * What is wrong with a row's quoting or size. After any but the first, no one can tell where the
   * next row starts.
   */
  enum Flaw {
    NONE,
    TEXT_AFTER_QUOTE,
    RUNAWAY_QUOTE,
    UNCLOSED_QUOTE,
    TOO_LONG
  }

  private final InputStream in;
  private final byte[] delimiter;
  private final int delimiterStart;
  private final boolean spaced;
  private final int quote;
  private final Bytes unescaped = new Bytes();
  private byte[] buffer = new byte[(64 << 10) + PADDING];
  private long bufferOffset;
  private int limit;
  private boolean ended;
  private int rowStart;
  private int rowEnd;
  private int nextRow;
  private long linesBefore;
  private int lineBreaks;
  private int flawLine;
  private Flaw flaw = Flaw.NONE;
  private int cells;
  private int[] bounds = new int[64];
  private boolean hasQuotes;
  private boolean hasEscapes;

  /** Reads a stream that stands at this offset of its file. */
  Tokenizer(InputStream in, long offset, Dialect dialect) {
    this.in = in;
    bufferOffset = offset;
    delimiter = dialect.delimiter().getBytes(UTF_8);
    delimiterStart = delimiter[0] & 0xFF;
    spaced = dialect.spaced();
    quote = dialect.quote().isEmpty() ? NO_QUOTE : dialect.quote().charAt(0);
  }

  /** Moves to the next row, blank or not. */
  boolean next() throws IOException {
    linesBefore += lineBreaks;
    rowStart = nextRow;
    while (true) {
      if (rowStart == limit && ended) {
        return false;
      }
      nextRow = rowStart == limit ? MORE : scanRow();
      if ((nextRow == MORE ? limit : rowEnd) - rowStart > Limits.TEXT_ROW_BYTES) {
        flaw = flaw == Flaw.UNCLOSED_QUOTE ? flaw : Flaw.TOO_LONG;
        ended = true;
        nextRow = limit;
      }
      if (nextRow != MORE) {
        return true;
      }
      fill();
    }
  }

  /**
   * Finds the cells of the row, and returns where the next starts. A row that the buffer cuts is
   * scanned again after a refill.
   */
  private int scanRow() {
    byte[] text = buffer;
    int at = rowStart;
    cells = 0;
    lineBreaks = 0;
    flawLine = 0;
    flaw = Flaw.NONE;
    hasQuotes = false;
    hasEscapes = false;
    while (true) {
      int from = at;
      if (text[at] == quote) {
        at = scanQuoted(at);
        if (at == MORE) {
          rowEnd = limit;
          return ended ? limit : MORE;
        }
      } else {
        at = endOfCell(at);
      }
      addCell(from, at);
      byte stop = text[at];
      if (stop != '\n' && stop != '\r') {
        at += lacksSpace(at) ? 1 : delimiter.length;
        continue;
      }
      rowEnd = at;
      if (at + 1 >= limit && !ended) {
        return MORE;
      }
      lineBreaks++;
      return Math.min(limit, stop == '\r' && text[at + 1] == '\n' ? at + 2 : at + 1);
    }
  }

  /**
   * The next delimiter or line break, eight bytes at a time. A line break stands guard behind the
   * buffer's content.
   */
  private int endOfCell(int at) {
    byte[] text = buffer;
    while (true) {
      long octet = Octets.get(text, at);
      long stops =
          Octets.find(octet, delimiterStart) | Octets.find(octet, '\n') | Octets.find(octet, '\r');
      if (stops == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (delimiter.length == 1
          || text[at] != delimiter[0]
          || lacksSpace(at)
          || (at + delimiter.length <= limit
              && Arrays.equals(text, at, at + delimiter.length, delimiter, 0, delimiter.length))) {
        return at;
      }
      at++;
    }
  }

  /** Whether a quote stands in place of the space of the delimiter that starts here. */
  private boolean lacksSpace(int at) {
    return spaced && buffer[at + 1] == quote;
  }

  /** The end of the cell that opens with a quote. */
  private int scanQuoted(int open) {
    byte[] text = buffer;
    hasQuotes = true;
    int openLine = lineBreaks;
    int at = open + 1;
    for (; at < limit; at++) {
      byte c = text[at];
      if (c == quote) {
        if (text[at + 1] != quote) {
          break;
        }
        hasEscapes = true;
        at++;
      } else if (c == '\n' || (c == '\r' && text[at + 1] != '\n')) {
        lineBreaks++;
      }
    }
    if (at >= limit) {
      flaw = Flaw.UNCLOSED_QUOTE;
      flawLine = openLine;
      return MORE;
    }
    int end = endOfCell(at + 1);
    if (end != at + 1 && flaw != Flaw.RUNAWAY_QUOTE) {
      flaw = lineBreaks > openLine ? Flaw.RUNAWAY_QUOTE : Flaw.TEXT_AFTER_QUOTE;
      flawLine = openLine;
    }
    return end;
  }

  private void addCell(int from, int to) {
    if (cells <= Limits.COLUMNS + 1) {
      if (2 * cells == bounds.length) {
        bounds = Arrays.copyOf(bounds, 2 * bounds.length);
      }
      bounds[2 * cells] = from;
      bounds[2 * cells + 1] = to;
    }
    cells++;
  }

  private void fill() throws IOException {
    int kept = limit - rowStart;
    int capacity = buffer.length - PADDING;
    byte[] target =
        kept > capacity / 2
            ? new byte[Math.min(2 * capacity, Limits.TEXT_ROW_BYTES + 3) + PADDING]
            : buffer;
    System.arraycopy(buffer, rowStart, target, 0, kept);
    buffer = target;
    bufferOffset += rowStart;
    rowStart = 0;
    int room = buffer.length - PADDING - kept;
    int read = in.readNBytes(buffer, kept, room);
    ended = read < room;
    limit = kept + read;
    buffer[limit] = '\n';
  }

  int cells() {
    return cells;
  }

  /** Points {@code value} at a cell's content, which is valid until the next call. */
  Span cell(int index, Span value) {
    value.set(buffer, bounds[2 * index], bounds[2 * index + 1]);
    return hasQuotes && isQuoted(index) ? unquote(value) : value;
  }

  private boolean isQuoted(int index) {
    return bounds[2 * index + 1] - bounds[2 * index] >= 2 && buffer[bounds[2 * index]] == quote;
  }

  private Span unquote(Span cell) {
    cell.set(buffer, cell.from + 1, cell.to - 1);
    if (!hasEscapes) {
      return cell;
    }
    unescaped.clear();
    for (int at = cell.from; at < cell.to; at += buffer[at] == quote ? 2 : 1) {
      unescaped.add(buffer[at]);
    }
    return cell.set(unescaped);
  }

  /**
   * Whether the row holds nothing but delimiters and spaces, as the empty rows of a spreadsheet do.
   */
  boolean isBlank() {
    if (hasQuotes || flaw != Flaw.NONE || cells > Limits.COLUMNS) {
      return false;
    }
    for (int cell = 0; cell < cells; cell++) {
      for (int at = bounds[2 * cell]; at < bounds[2 * cell + 1]; at++) {
        if (buffer[at] != ' ' && buffer[at] != '\t') {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether the row has this many cells, or one more that is empty. */
  boolean hasWidth(int width) {
    return cells == width || (cells == width + 1 && cell(width, new Span()).isEmpty());
  }

  /** Whether a cell that is not quoted has a quote in it. */
  boolean hasStrayQuote() {
    for (int cell = 0; cell < Math.min(cells, Limits.COLUMNS); cell++) {
      for (int at = bounds[2 * cell]; !isQuoted(cell) && at < bounds[2 * cell + 1]; at++) {
        if (buffer[at] == quote) {
          return true;
        }
      }
    }
    return false;
  }

  boolean isAscii() {
    long bits = 0;
    int at = rowStart;
    for (; at + Long.BYTES <= rowEnd; at += Long.BYTES) {
      bits |= Octets.get(buffer, at);
    }
    for (; at < rowEnd; at++) {
      bits |= buffer[at];
    }
    return (bits & Octets.HIGH_BITS) == 0;
  }

  /** The row as it stands in the file, without its line break. */
  Span text() {
    return new Span().set(buffer, rowStart, Math.max(rowStart, rowEnd));
  }

  Flaw flaw() {
    return flaw;
  }

  /**
   * How many lines lie between the start of the stream and the row, or the quote that is at fault
   * in it.
   */
  long linesBefore() {
    return linesBefore + flawLine;
  }

  long linesRead() {
    return linesBefore + lineBreaks;
  }

  long rowOffset() {
    return bufferOffset + rowStart;
  }

  long nextOffset() {
    return bufferOffset + nextRow;
  }
}
