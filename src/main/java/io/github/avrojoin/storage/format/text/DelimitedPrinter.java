package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.storage.format.CellRuns;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Prints a row as a line of CSV or TSV, quoting as RFC 4180 says. */
final class DelimitedPrinter implements Printer {

  /** Lengths and branches below this are encoded as one even byte. */
  private static final int ONE_BYTE = 64;

  /** The most that reading a short string eight bytes at a time can touch. */
  private static final int ROOM = 2 + ONE_BYTE;

  private static final int NO_BRANCH = -1;
  private static final int NEVER_PLAIN = -2;

  private final TextStyle style;
  private final @Nullable Formulas formulas;
  private final List<String> names;
  private final byte[] delimiter;
  private final byte[] nullText;
  private final CellPrinter cells;

  // By column: a run of cells has delimiters between its nulls.
  private final byte[][] nulls;
  private final boolean[] isUnion;
  // By column, the byte that says that a string follows.
  private final int[] stringMarks;
  // By column, then by branch. A null has no printer.
  private final @Nullable Printer[][] printers;
  private final ByteBuilder printed = new ByteBuilder();
  private final ByteSlice cell = new ByteSlice();

  DelimitedPrinter(Schema record, TextStyle style) {
    this.style = style;
    formulas = style.spreadsheetSafe() ? new Formulas(style.delimiter()) : null;
    List<Column> columns = Column.of(record);
    names = columns.stream().flatMap(column -> CellRuns.names(column).stream()).toList();
    delimiter = style.delimiter().getBytes(UTF_8);
    nullText = style.nullText().getBytes(UTF_8);
    cells = new CellPrinter(style.delimiter(), style.nullText(), names.size() == 1);
    nulls =
        columns.stream()
            .map(
                column ->
                    String.join(
                            style.delimiter(),
                            Collections.nCopies(CellRuns.names(column).size(), style.nullText()))
                        .getBytes(UTF_8))
            .toArray(byte[][]::new);
    isUnion = new boolean[columns.size()];
    stringMarks = columns.stream().mapToInt(column -> stringMark(column.type())).toArray();
    printers = new Printer[columns.size()][];
    for (int i = 0; i < printers.length; i++) {
      isUnion[i] = columns.get(i).type().isUnion();
      printers[i] =
          Types.branches(columns.get(i).type()).stream()
              .map(this::cellPrinter)
              .toArray(Printer[]::new);
      if (CellRuns.names(columns.get(i)).size() > 1) {
        stringMarks[i] = NEVER_PLAIN;
        printers[i][1] = (in, out) -> in.takeSized(cell).copyTo(out);
      }
    }
  }

  private int stringMark(Schema type) {
    int branch = Types.branches(type).stream().map(Kind::of).toList().indexOf(Kind.STRING);
    if (branch < 0
        || branch >= ONE_BYTE
        || delimiter.length > 1
        || names.size() == 1
        || style.spreadsheetSafe()) {
      return NEVER_PLAIN;
    }
    return type.isUnion() ? 2 * branch : NO_BRANCH;
  }

  private @Nullable Printer cellPrinter(Schema type) {
    if (Kind.of(type) == Kind.NULL) {
      return null;
    }
    if (Kind.of(type) == Kind.STRING) {
      return (in, out) -> addCell(in.takeSized(cell), out);
    }
    Printer value = Printers.of(type);
    boolean comma = style.decimalComma() && Kind.of(type).isNumber();
    return (in, out) -> {
      printed.clear();
      value.print(in, printed);
      for (int at = 0; comma && at < printed.length(); at++) {
        if (printed.array()[at] == '.') {
          printed.array()[at] = ',';
        }
      }
      addCell(cell.set(printed), out);
    };
  }

  /** What a file starts with: its byte order mark and its header, if it has them. */
  byte[] preamble() {
    ByteBuilder out = new ByteBuilder();
    out.addText(style.bom() ? "\uFEFF" : "");
    for (int i = 0; style.header() && i < names.size(); i++) {
      addCell(ByteSlice.of(names.get(i)), out);
      out.addText(i + 1 < names.size() ? style.delimiter() : style.lineEnd());
    }
    return out.toArray();
  }

  @Override
  public void print(ByteSlice in, ByteBuilder out) {
    int start = out.length();
    for (int i = addPlainCells(0, in, out);
        i < printers.length;
        i = addPlainCells(i + 1, in, out)) {
      Printer printer = printers[i][isUnion[i] ? in.takeInt() : 0];
      if (printer == null) {
        out.add(nulls[i]);
      } else {
        printer.print(in, out);
      }
      if (delimiter.length == 1) {
        out.add(delimiter[0]);
      } else {
        out.add(delimiter);
      }
    }
    out.setLength(Math.max(start, out.length() - delimiter.length));
    if (out.length() - start == (names.size() - 1) * delimiter.length) {
      // Nothing but delimiters would be read back as a blank row, and passed over.
      out.addText("\"\"");
    }
  }

  /**
   * Copies cells, each with a delimiter behind it, for as long as they are short strings that stand
   * as they are, and returns the column at which that ends. Most cells are such, and this loop
   * takes half the time of {@link #addCell}.
   */
  private int addPlainCells(int column, ByteSlice in, ByteBuilder out) {
    byte[] from = in.array;
    byte[] to = out.reserve(in.length() + printers.length + Long.BYTES);
    int at = in.from;
    int end = out.length();
    int separator = delimiter[0] & 0xFF;
    for (; column < stringMarks.length && at < from.length - ROOM; column++) {
      int mark = stringMarks[column];
      int head = mark == NO_BRANCH ? at : at + 1;

      if ((mark != NO_BRANCH && (from[at] & 0xFF) != mark) || (from[head] & 0x81) != 0) {
        break;
      }
      int length = from[head] >> 1;
      int plain = 0;
      long found;
      do {
        long word = PackedBytes.get(from, head + 1 + plain);
        PackedBytes.set(to, end + plain, word);
        found = CellPrinter.findSpecial(word, separator);
        plain += Long.numberOfTrailingZeros(found) >>> 3;
      } while (found == 0 && plain < length);
      if (plain < length
          || length == nullText.length
          || from[head + 1] == '\\'
          || (column == 0 && from[head + 1] == CellPrinter.BYTE_ORDER_MARK[0])) {
        break;
      }
      at = head + 1 + length;
      end += length;
      to[end++] = (byte) separator;
    }
    in.from = at;
    out.setLength(end);
    return column;
  }

  private void addCell(ByteSlice text, ByteBuilder out) {
    cells.add(formulas == null ? text : formulas.defuse(text), out);
  }
}
