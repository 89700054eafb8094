package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Span;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows as lines of CSV or TSV. Neighbouring cells that were read just as they must be
 * printed are copied together.
 */
final class DelimitedPrinter implements LinePrinter {
  private final TextStyle style;
  private final byte[] delimiter;
  private final byte[] lineEnd;

  /** The length of a line with nothing but delimiters; -1 if it prints only some cells of each. */
  private final int blank;

  private final boolean startsLines;
  private final ColumnCells[] columns;

  /** The columns whose cells can be copied from text. */
  private final boolean[] copyable;

  private final Flat[] runs;
  private final Flat lines = new Flat();

  // The pieces of the batch's lines: one for each run of cells, and each other column.
  private final byte[][] arrays;
  private final int[][] starts;
  private final int[][] ends;

  private @Nullable TextCells source;
  private boolean sourceIsInStyle;

  DelimitedPrinter(Schema record, TextStyle style) {
    this(record, style, 0, record.getFields().size(), true);
  }

  /** For rows that have only a range of a line's fields. It prints no line end. */
  static DelimitedPrinter ofCells(Schema line, TextStyle style, int from, int to) {
    return new DelimitedPrinter(line, style, from, to, false);
  }

  private DelimitedPrinter(Schema line, TextStyle style, int from, int to, boolean endsLines) {
    this.style = style;
    delimiter = style.delimiter().getBytes(UTF_8);
    lineEnd = endsLines ? style.lineEnd().getBytes(UTF_8) : new byte[0];
    int width = to - from;
    boolean alone = line.getFields().size() == 1;
    blank = endsLines ? (width - 1) * delimiter.length : -1;
    startsLines = from == 0;
    Formulas formulas = formulas(style);
    columns = new ColumnCells[width];
    copyable = new boolean[width];
    runs = new Flat[width];
    arrays = new byte[width][];
    starts = new int[width][];
    ends = new int[width][];
    for (int i = 0; i < width; i++) {
      Schema type = line.getFields().get(from + i).schema();
      columns[i] =
          new ColumnCells(type, style, new CellPrinter(style, formulas, from + i == 0, alone));
      copyable[i] = !alone && formulas == null && Kind.of(Types.valueType(type)) == Kind.STRING;
      runs[i] = new Flat();
    }
  }

  private static @Nullable Formulas formulas(TextStyle style) {
    return style.spreadsheetSafe() ? new Formulas(style.delimiter()) : null;
  }

  /** What a file starts with: its byte order mark and its header, if it has them. */
  static byte[] preamble(Schema record, TextStyle style) {
    List<String> names = Column.names(Column.of(record));
    CellPrinter cells = new CellPrinter(style, formulas(style), true, names.size() == 1);
    ByteBuilder out = new ByteBuilder();
    out.addText(style.bom() ? "\uFEFF" : "");
    for (int i = 0; style.header() && i < names.size(); i++) {
      cells.add(ByteSlice.of(names.get(i)), out);
      out.addText(i + 1 < names.size() ? style.delimiter() : style.lineEnd());
    }
    return out.toArray();
  }

  @Override
  public Flat print(Batch rows) {
    int pieces = 0;
    long bytes = 0;
    for (int from = 0, to; from < columns.length; from = to, pieces++) {
      to = from + 1;
      Flat piece;
      TextCells cells = copiedFrom(rows, from);
      if (rows.column(from) instanceof Span span && span.source() instanceof PrintedCells printed) {
        to = from + printed.cells();
        piece = printed.run(span);
      } else if (cells == null) {
        piece = columns[from].print(rows.column(from));
      } else {
        while (to < columns.length && continuesRun(rows, to)) {
          to++;
        }
        piece = cells.run((Span) rows.column(from), to - from, runs[from]);
      }
      arrays[pieces] = piece.bytes;
      starts[pieces] = piece.starts;
      ends[pieces] = piece.ends;
      bytes += Pieces.bytesOf(piece);
    }
    long between = (long) pieces * delimiter.length + lineEnd.length + 2;
    concatenate(
        rows.size(),
        pieces,
        lines.reset(rows.size(), false).ownBytes(Math.toIntExact(bytes + between * rows.size())));
    return lines;
  }

  /** The text in which a column's cells stand as they must be printed, if there is one. */
  private @Nullable TextCells copiedFrom(Batch rows, int column) {
    if (!(copyable[column]
        && rows.column(column) instanceof Span span
        && span.source() instanceof TextCells cells)) {
      return null;
    }
    if (!cells.equals(source)) {
      source = cells;
      sourceIsInStyle = cells.isWrittenIn(style);
    }
    Selection selected = span.rows();
    return sourceIsInStyle
            && (selected == null || !selected.hasAbsent())
            && cells.standsAsPrinted(span.field(), startsLines && column == 0)
        ? cells
        : null;
  }

  private boolean continuesRun(Batch rows, int column) {
    TextCells cells = copiedFrom(rows, column);
    return cells != null
        && rows.column(column) instanceof Span span
        && span.follows((Span) rows.column(column - 1))
        && cells.adjoins(span.field());
  }

  private void concatenate(int rows, int pieces, byte[] to) {
    int[] lineStarts = lines.starts;
    int[] lineEnds = lines.ends;

    int at = 0;
    for (int row = 0; row < rows; row++) {
      int start = at;
      for (int piece = 0; piece < pieces; piece++) {
        int from = starts[piece][row];
        at = put(delimiter, to, Pieces.copy(arrays[piece], from, ends[piece][row] - from, to, at));
      }
      at = Math.max(start, at - delimiter.length);
      if (at - start == blank) {
        // Nothing but delimiters would be read back as a blank row, and passed over.
        to[at++] = '"';
        to[at++] = '"';
      }
      at = put(lineEnd, to, at);
      lineStarts[row] = start;
      lineEnds[row] = at;
    }
  }

  private static int put(byte[] mark, byte[] to, int at) {
    if (mark.length == 1) {
      to[at] = mark[0];
    } else if (mark.length > 0) {
      System.arraycopy(mark, 0, to, at, mark.length);
    }
    return at + mark.length;
  }
}
