package io.github.avrojoin.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.Printer;
import io.github.avrojoin.value.Printers;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Prints a row as a line of CSV or TSV, quoting as RFC 4180 says. */
public final class DelimitedPrinter implements Printer {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d[\\d.,]*+|\\.\\d++)([eE][+-]?\\d++)?");

  private final TextStyle style;
  private final List<String> names;
  private final byte[] delimiter;
  private final byte[] nullText;
  private final boolean[] needsQuotes = new boolean[256];
  private final boolean[] isUnion;
  // By column, then by branch. A null has no printer.
  private final @Nullable Printer[][] printers;
  private final Bytes printed = new Bytes();
  private final Span cell = new Span();

  public DelimitedPrinter(Schema record, TextStyle style) {
    this.style = style;
    List<Column> columns = Column.of(record);
    names = Column.names(columns);
    delimiter = style.delimiter().getBytes(UTF_8);
    nullText = style.nullText().getBytes(UTF_8);
    for (int special : new int[] {'"', '\n', '\r', delimiter[0] & 0xFF}) {
      needsQuotes[special] = true;
    }
    isUnion = new boolean[columns.size()];
    printers = new Printer[columns.size()][];
    for (int i = 0; i < printers.length; i++) {
      isUnion[i] = columns.get(i).type().isUnion();
      printers[i] =
          Types.branches(columns.get(i).type()).stream()
              .map(this::cellPrinter)
              .toArray(Printer[]::new);
    }
  }

  private @Nullable Printer cellPrinter(Schema type) {
    if (Kind.of(type) == Kind.NULL) {
      return null;
    }
    if (Kind.of(type) == Kind.STRING) {
      return (in, out) -> addCell(in.takeSized(cell), out);
    }
    Printer value = Printers.of(type);
    return (in, out) -> {
      printed.clear();
      value.print(in, printed);
      addCell(cell.set(printed), out);
    };
  }

  /** What a file starts with: its byte order mark and its header, if it has them. */
  public byte[] preamble() {
    Bytes out = new Bytes();
    out.addText(style.bom() ? "\uFEFF" : "");
    for (int i = 0; style.header() && i < names.size(); i++) {
      addCell(Span.of(names.get(i)), out);
      out.addText(i + 1 < names.size() ? style.delimiter() : "\n");
    }
    return out.toArray();
  }

  @Override
  public void print(Span in, Bytes out) {
    int start = out.length();
    for (int i = 0; i < printers.length; i++) {
      if (i > 0) {
        if (delimiter.length == 1) {
          out.add(delimiter[0]);
        } else {
          out.add(delimiter);
        }
      }
      Printer printer = printers[i][isUnion[i] ? in.takeInt() : 0];
      if (printer == null) {
        out.add(nullText);
      } else {
        printer.print(in, out);
      }
    }
    if (out.length() - start == (printers.length - 1) * delimiter.length) {
      // Nothing but delimiters would be read back as a blank row, and passed over.
      out.addText("\"\"");
    }
  }

  private void addCell(Span text, Bytes out) {
    if (style.spreadsheetSafe() && isFormula(text)) {
      text = Span.of("'" + text);
    }
    byte[] from = text.array;
    boolean quoted =
        text.length() == nullText.length
            && nullText.length > 0
            && text.sameAs(nullText, 0, nullText.length);
    for (int at = text.from; at < text.to; at++) {
      quoted |= needsQuotes[from[at] & 0xFF];
    }
    if (!quoted && (printers.length > 1 || !text.toString().isBlank() || text.isEmpty())) {
      text.copyTo(out);
      return;
    }
    byte[] to = out.reserve(2 * text.length() + 2);
    int end = out.length();
    to[end++] = '"';
    for (int at = text.from; at < text.to; at++) {
      to[end++] = from[at];
      if (from[at] == '"') {
        to[end++] = '"';
      }
    }
    to[end++] = '"';
    out.setLength(end);
  }

  private static boolean isFormula(Span text) {
    int at = text.from;
    while (at < text.to && text.array[at] == ' ') {
      at++;
    }
    return at < text.to
        && "=+-@\t\r\n".indexOf(text.array[at]) >= 0
        && !NUMBER.matcher(text.toString().strip()).matches();
  }
}
