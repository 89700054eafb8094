package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts UTF-8 text into rows and cells, as RFC 4180 says, without making strings. A quote opens a
 * cell only as its first character, so {@code 5" disk} is plain text. Unlike a CSV library it knows
 * the byte offset of each row, which splitting and rejects need.
 */
final class Tokenizer {
  private static final int PADDING = CellScanner.BLOCK + Flat.SPARE_BYTES;
  static final int SMALL_BUFFER = 64 << 10;
  private static final int MORE = -1;
  private static final int NO_BYTE = 256;
  static final byte END_OF_FILE = 0x1A;

  /** A footer is looked for in this many last lines. */
  static final int FOOTER_LINES = 3;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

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
  private final boolean whitespace;
  private final int quote;
  private final int escape;
  private final byte[] comment;

  /** The space that may stand before a quoted cell, unless cells are cut at spaces or tabs. */
  private final int padding;

  /** Whether cells must be searched for byte by byte. */
  private final boolean irregular;

  /** Whether each byte that is the delimiter ends a cell, outside quotes. */
  private final boolean plain;

  private final ByteBuilder unescaped = new ByteBuilder();
  private final ByteSlice rowText = new ByteSlice();
  private byte[] buffer;
  private long bufferOffset;
  private int limit;

  /** Where the last lines of the buffer start, which may be those of the file. */
  private int lastLines;

  private boolean ended;
  private int rowStart;
  private int contentStart;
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
    this(in, offset, dialect, SMALL_BUFFER);
  }

  Tokenizer(InputStream in, long offset, Dialect dialect, int bufferBytes) {
    buffer = new byte[bufferBytes + PADDING];
    this.in = in;
    bufferOffset = offset;
    delimiter = dialect.separator().getBytes(UTF_8);
    delimiterStart = delimiter[0] & 0xFF;
    spaced = dialect.spaced();
    whitespace = dialect.cutsAtWhitespace();
    quote = dialect.quote().isEmpty() ? NO_BYTE : dialect.quote().charAt(0);
    escape = dialect.escape().isEmpty() ? NO_BYTE : dialect.escape().charAt(0);
    comment = dialect.comment().getBytes(UTF_8);
    padding = quote == NO_BYTE || delimiterStart <= ' ' ? NO_BYTE : ' ';
    irregular = whitespace || escape != NO_BYTE;
    plain = delimiter.length == 1 && !irregular;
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
      // Only a refill shows whether the last rows of the buffer are the last of the file.
      if (nextRow != MORE && (nextRow <= lastLines || ended || rowStart < buffer.length / 2)) {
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
    // Each of several files that were concatenated may have brought its mark along.
    if (text[at] == BYTE_ORDER_MARK[0] && startsWith(BYTE_ORDER_MARK, at)) {
      at += BYTE_ORDER_MARK.length;
    }
    contentStart = at;
    if (comment.length > 0 && startsWith(comment, at)) {
      return endRow(endOfLine(at));
    }
    if (whitespace) {
      at = skipWhitespace(at);
    }
    while (true) {
      if (plain && text[at] != quote) {
        at = scanPlainCells(at);
      }
      int from = text[at] == padding ? skipPadding(at) : at;
      if (text[from] == quote) {
        at = scanQuoted(from);
        if (at == MORE) {
          rowEnd = limit;
          return ended ? limit : MORE;
        }
      } else {
        at = endOfCell(at);
      }
      addCell(from, at);
      int next = plain ? at + 1 : startOfNextCell(at);
      if (isLineBreak(text[next - 1])) {
        return endRow(next - 1);
      }
      at = next;
    }
  }

  /**
   * Adds the cells before the next quote or line break, eight bytes at a time, and returns the
   * start of the cell that has it.
   */
  private int scanPlainCells(int from) {
    byte[] text = buffer;
    int[] found = bounds;
    int count = 2 * cells;
    int stop = quote == NO_BYTE ? '\n' : quote;
    for (int at = from; count <= found.length - 2 * Long.BYTES; at += Long.BYTES) {
      long word = PackedBytes.get(text, at);
      long stops =
          PackedBytes.find(word, stop)
              | PackedBytes.find(word, '\n')
              | PackedBytes.find(word, '\r');
      long ends = PackedBytes.findAll(word, delimiterStart) & (stops ^ (stops - 1));
      for (; ends != 0; ends &= ends - 1) {
        found[count++] = from;
        from = at + (Long.numberOfTrailingZeros(ends) >>> 3);
        found[count++] = from++;
      }
      if (stops != 0) {
        break;
      }
    }
    cells = count / 2;
    return from;
  }

  /** The place after the delimiter or the line break that follows a cell. */
  private int startOfNextCell(int at) {
    int end = whitespace ? skipWhitespace(at) : at;
    if (isLineBreak(buffer[end])) {
      return end + 1;
    }
    return whitespace ? end : at + (lacksSpace(at) ? 1 : delimiter.length);
  }

  private int endRow(int at) {
    rowEnd = at;
    if (at + 1 >= limit && !ended) {
      return MORE;
    }
    lineBreaks++;
    return Math.min(limit, buffer[at] == '\r' && buffer[at + 1] == '\n' ? at + 2 : at + 1);
  }

  private static boolean isLineBreak(byte c) {
    return c == '\n' || c == '\r';
  }

  private boolean startsWith(byte[] bytes, int at) {
    return at + bytes.length <= limit
        && Arrays.equals(buffer, at, at + bytes.length, bytes, 0, bytes.length);
  }

  private int endOfLine(int at) {
    while (!isLineBreak(buffer[at])) {
      at++;
    }
    return at;
  }

  private int skipWhitespace(int at) {
    while (buffer[at] == ' ' || buffer[at] == '\t') {
      at++;
    }
    return at;
  }

  /** Steps over spaces if all that follows them in the cell is in quotes, as in {@code 1, "a"}. */
  private int skipPadding(int from) {
    int open = from;
    while (buffer[open] == ' ') {
      open++;
    }
    for (int at = open + 1; buffer[open] == quote && !isLineBreak(buffer[at]); at++) {
      if (buffer[at] == escape || (buffer[at] == quote && buffer[at + 1] == quote)) {
        at += isLineBreak(buffer[at + 1]) ? 0 : 1;
      } else if (buffer[at] == quote) {
        return endsCell(at + 1) ? open : from;
      }
    }
    return from;
  }

  private boolean endsCell(int at) {
    byte c = buffer[at];
    return isLineBreak(c)
        || (whitespace
            ? c == ' ' || c == '\t'
            : c == delimiter[0] && (lacksSpace(at) || startsWith(delimiter, at)));
  }

  private int endOfIrregularCell(int at) {
    while (!endsCell(at)) {
      at = buffer[at] == escape ? skipEscaped(at) : at + 1;
    }
    return at;
  }

  /** Steps over an escape character and what it makes literal. */
  private int skipEscaped(int at) {
    if (at + 1 == limit) {
      return limit;
    }
    hasEscapes = true;
    lineBreaks += isLineBreak(buffer[at + 1]) ? 1 : 0;
    return at + (buffer[at + 1] == '\r' && at + 2 < limit && buffer[at + 2] == '\n' ? 3 : 2);
  }

  /**
   * The next delimiter or line break, eight bytes at a time. A line break stands guard behind the
   * buffer's content.
   */
  private int endOfCell(int at) {
    if (irregular) {
      return endOfIrregularCell(at);
    }
    byte[] text = buffer;
    while (true) {
      long word = PackedBytes.get(text, at);
      long stops =
          PackedBytes.find(word, delimiterStart)
              | PackedBytes.find(word, '\n')
              | PackedBytes.find(word, '\r');
      if (stops == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (plain || endsCell(at)) {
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
      at = irregular ? at : nextQuoteOrLineBreak(at);
      if (at == limit) {
        break;
      }
      byte c = text[at];
      if (c == quote) {
        if (text[at + 1] != quote) {
          break;
        }
        hasEscapes = true;
        at++;
      } else if (c == escape) {
        at = skipEscaped(at) - 1;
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

  private int nextQuoteOrLineBreak(int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = PackedBytes.get(buffer, at);
      long stops =
          PackedBytes.find(word, quote)
              | PackedBytes.find(word, '\n')
              | PackedBytes.find(word, '\r');
      if (stops != 0) {
        return at + (Long.numberOfTrailingZeros(stops) >>> 3);
      }
    }
  }

  private void addCell(int from, int to) {
    if (cells <= Limits.COLUMNS + 1) {
      if (2 * cells > bounds.length - 2 * Long.BYTES) {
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
    // DOS programs end a file with Ctrl-Z.
    if (ended && limit > 0 && buffer[limit - 1] == END_OF_FILE) {
      limit--;
    }
    buffer[limit] = '\n';
    lastLines = FooterTrimmer.startOfLastLines(buffer, limit, FOOTER_LINES, delimiter[0]);
  }

  int cells() {
    return cells;
  }

  /** Points {@code value} at a cell's content, which is valid until the next call. */
  ByteSlice cell(int index, ByteSlice value) {
    value.set(buffer, bounds[2 * index], bounds[2 * index + 1]);
    return hasQuotes || hasEscapes ? decode(index, value) : value;
  }

  private ByteSlice decode(int index, ByteSlice value) {
    escapedCell(index, value);
    return hasEscapes ? unescape(value, isQuoted(index)) : value;
  }

  /** The same, but as it is written within its quotes. */
  ByteSlice escapedCell(int index, ByteSlice value) {
    int quotes = hasQuotes && isQuoted(index) ? 1 : 0;
    return value.set(buffer, bounds[2 * index] + quotes, bounds[2 * index + 1] - quotes);
  }

  boolean isQuoted(int index) {
    return bounds[2 * index + 1] - bounds[2 * index] >= 2 && buffer[bounds[2 * index]] == quote;
  }

  private ByteSlice unescape(ByteSlice cell, boolean quoted) {
    if (!quoted && escape == NO_BYTE) {
      return cell;
    }
    unescaped.clear();
    for (int at = cell.from; at < cell.to; at++) {
      boolean escapes = buffer[at] == escape || (quoted && buffer[at] == quote);
      unescaped.add(buffer[escapes && at + 1 < cell.to ? ++at : at]);
    }
    return cell.set(unescaped);
  }

  boolean isComment() {
    return cells == 0 && flaw == Flaw.NONE;
  }

  /**
   * Whether the row is a comment, or holds nothing but delimiters and spaces, as the empty rows of
   * a spreadsheet do.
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
    return cells == width || (cells == width + 1 && cell(width, new ByteSlice()).isEmpty());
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
    return ByteSlice.isAscii(buffer, rowStart, rowEnd);
  }

  /** The row as it stands in the file, without its line break. It is valid until the next call. */
  ByteSlice text() {
    return rowText.set(buffer, contentStart, Math.max(contentStart, rowEnd));
  }

  int length() {
    return rowEnd - contentStart;
  }

  int firstByte() {
    return buffer[contentStart] & 0xFF;
  }

  /** Whether the row is among the last few of the text that are not blank. */
  boolean isNearEnd() {
    return ended && nextRow > lastLines;
  }

  boolean hasQuotes() {
    return hasQuotes;
  }

  boolean spansLines() {
    return lineBreaks > 1;
  }

  /** The lines with any content that follow a row {@link #isNearEnd}. */
  List<String> linesAfter() {
    return new String(buffer, nextRow, limit - nextRow, UTF_8)
        .lines()
        .filter(line -> !line.chars().allMatch(c -> c < 0x80 && isFiller((byte) c, delimiter[0])))
        .toList();
  }

  /** The first so many cells. */
  List<String> strings(int count) {
    ByteSlice value = new ByteSlice();
    return IntStream.range(0, count).mapToObj(index -> cell(index, value).toString()).toList();
  }

  /** Whether a byte can be part of blank lines. */
  static boolean isFiller(byte c, byte delimiter) {
    return c == ' ' || c == '\t' || c == delimiter || c == END_OF_FILE || isLineBreak(c);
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

  /** Leaves the current row, and refills the buffer if little of it is left. */
  void readAhead() throws IOException {
    skipLines(0, nextRow);
    if (!ended && limit - nextRow < buffer.length / 8) {
      fill();
      nextRow = 0;
    }
  }

  /**
   * Moves past rows of one line each, which the caller has read from the buffer up to this place.
   */
  void skipLines(int lines, int place) {
    linesBefore += lineBreaks + lines;
    lineBreaks = 0;
    rowStart = place;
    nextRow = place;
  }

  byte[] buffer() {
    return buffer;
  }

  /** Where the next row starts in the buffer. */
  int nextPlace() {
    return nextRow;
  }

  /** Rows of the buffer that end by this place are whole, and not {@link #isNearEnd}. */
  int lastLinesPlace() {
    return lastLines;
  }
}
