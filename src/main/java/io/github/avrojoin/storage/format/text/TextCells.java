package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Span;
import io.github.avrojoin.data.batch.SpanSource;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.ColumnParser;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells that a {@link CellScanner} has found, as a batch of spans. They stay in the buffer that
 * they were read into.
 */
final class TextCells implements SpanSource {
  private final TextLayout layout;
  private final CellScanner scanner;
  private final NullCells nulls;
  private final TextField[] fields;
  private final @Nullable ColumnParser[] parsers;
  private final Flat[] values;
  private final boolean[] isDecoded;
  private final Batch batch;
  private final Flat unparsed = new Flat();
  private final Flat whole = new Flat();
  private final ByteSlice cell = new ByteSlice();
  private int size;

  TextCells(TextLayout layout, List<TextField> read, CellScanner scanner) {
    this.layout = layout;
    this.scanner = scanner;
    nulls = new NullCells(layout);
    fields = read.toArray(TextField[]::new);
    parsers = new ColumnParser[fields.length];
    values = new Flat[fields.length];
    isDecoded = new boolean[fields.length];
    batch = new Batch(fields.length);
    for (int i = 0; i < fields.length; i++) {
      parsers[i] =
          fields[i].isString() ? null : new ColumnParser(fields[i].type(), layout.valueFormat());
      values[i] = new Flat();
      batch.set(i, new Span(this, i));
    }
  }

  /** The batch of the scanner's first rows. It ends before the first row that has a bad cell. */
  Batch parse(int rows) {
    size = rows;
    for (int i = 0; i < fields.length; i++) {
      isDecoded[i] = fields[i].canBeBad();
      if (isDecoded[i]) {
        parseColumn(i);
      }
    }
    for (int i = 0; i < fields.length && size < rows; i++) {
      if (isDecoded[i]) {
        values[i].truncate(size);
      }
    }
    return batch.reset(size);
  }

  private void parseColumn(int index) {
    TextField field = fields[index];
    ColumnParser parser = parsers[index];
    Flat text = decode(field, parser == null ? values[index] : unparsed);
    if (text.hasNulls && !field.nullable()) {
      int first = 0;
      while (!text.nulls[first]) {
        first++;
      }
      size = first;
      text.truncate(first);
      text.hasNulls = false;
    }
    if (parser != null) {
      size = parser.parse(field.mayBeEmpty() ? text : beforeEmpty(text), values[index]);
    }
  }

  /** Drops the rows from the first cell that is empty and yet not null. */
  private static Flat beforeEmpty(Flat text) {
    for (int row = 0; row < text.size(); row++) {
      if (text.starts[row] == text.ends[row] && !text.nulls[row]) {
        text.truncate(row);
      }
    }
    return text;
  }

  @Override
  public Flat field(int field) {
    if (!isDecoded[field]) {
      decode(fields[field], values[field]);
      isDecoded[field] = true;
    }
    return values[field];
  }

  private Flat decode(TextField field, Flat into) {
    scanner.ranges(field.cell(), field.cell(), size, into);
    int marks = scanner.marks(field.cell());
    // Where a string cannot be null, an empty cell is the empty string.
    boolean keepsEmpty = field.isString() && !field.nullable();
    if (marks != 0 || !layout.nulls().given().isEmpty()) {
      decodeEach(field, keepsEmpty, (marks & CellScanner.DOUBLED_QUOTE) != 0, into);
    } else if (!keepsEmpty) {
      markEmptyAsNull(into);
    }
    return into;
  }

  private static void markEmptyAsNull(Flat cells) {
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    boolean[] isNull = cells.nulls;
    boolean any = false;
    for (int row = 0, rows = cells.size(); row < rows; row++) {
      isNull[row] = starts[row] == ends[row];
      any |= isNull[row];
    }
    cells.hasNulls = any;
  }

  /**
   * Takes off quotes, and finds nulls. If some cell has a quote in it, all move to the vector's own
   * bytes.
   */
  private void decodeEach(TextField field, boolean keepsEmpty, boolean moves, Flat cells) {
    byte[] text = scanner.text();
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    for (int row = 0; row < size; row++) {
      int quotes = scanner.isQuote(text[starts[row]]) ? 1 : 0;
      starts[row] += quotes;
      ends[row] -= quotes;
      if (moves) {
        moveUnescaped(text, row, cells);
      }
      if (nulls.mayBeNull(ends[row] - starts[row])
          && nulls.isNull(cells.get(row, cell), quotes > 0, field.mayBeEmpty())
          && !(keepsEmpty && cell.isEmpty())) {
        cells.setNull(row);
      }
    }
  }

  private void moveUnescaped(byte[] text, int row, Flat cells) {
    int from = cells.starts[row];
    int to = cells.ends[row];
    ByteBuilder out = cells.start(row);
    for (int at = from; at < to; at++) {
      if (scanner.isQuote(text[at])) {
        out.add(text, from, ++at);
        from = at + 1;
      }
    }
    out.add(text, from, to);
    cells.end(row);
  }

  /** Whether its delimiter, quote and null are those of a style. */
  boolean isWrittenIn(TextStyle style) {
    return layout.dialect().delimiter().equals(style.delimiter())
        && layout.dialect().quote().equals("\"")
        && layout.nulls().spellsOnly(style.nullText());
  }

  /**
   * Whether a field's cells are, in such a style, just as they must be printed.
   *
   * @param startsLine whether it is printed first, where a byte order mark needs quotes
   */
  boolean standsAsPrinted(int field, boolean startsLine) {
    int column = fields[field].cell();
    return !fields[field].canBeBad()
        && scanner.marks(column) == 0
        && (!startsLine || column == 0 || scanner.isAscii());
  }

  /** Whether a field's cell comes right after that of the field before it. */
  boolean adjoins(int field) {
    return fields[field].cell() == fields[field - 1].cell() + 1;
  }

  /**
   * The text of a span and of the fields that adjoin it, with the delimiters between them. No row
   * may be absent.
   */
  Flat run(Span first, int count, Flat into) {
    int column = fields[first.field()].cell();
    Selection rows = first.rows();
    Flat all = scanner.ranges(column, column + count - 1, size, rows == null ? into : whole);
    return rows == null ? all : into.gather(all, rows.positions(), rows.size());
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int longestRow() {
    int longest = 0;
    for (int row = 0; row < size; row++) {
      longest = Math.max(longest, scanner.start(row + 1, 0) - scanner.start(row, 0));
    }
    // A number can take more room than its text.
    return longest + Long.BYTES * fields.length;
  }

  @Override
  public long bytes() {
    return (long) scanner.start(size, 0) - scanner.start(0, 0);
  }
}
