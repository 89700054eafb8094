package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.TextEdit;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces cells in a row of delimited text. The others keep their quotes and their spelling. */
final class CellEditor implements EditPrinter.Editor {
  private static final Pattern BARE = Pattern.compile("-?(0|[1-9]\\d*)([.,]\\d+)?([eE][-+]?\\d+)?");

  private final List<String> names;
  private final TextStyle style;
  private final List<String> header;

  /** Whether the header shows that the file's writer quotes all text. */
  private final boolean quotesText;

  CellEditor(List<String> names, TextStyle style, String head) {
    this.names = names;
    this.style = style;
    header =
        style.header() ? split(head.replaceAll("^\uFEFF?[\\r\\n]*|[\\r\\n]+\\z", "")) : List.of();
    quotesText = !header.isEmpty() && header.stream().allMatch(cell -> cell.startsWith("\""));
  }

  /** What a file starts with: the stored head, with the names of any columns that were added. */
  String head(String stored, String printedHeader) {
    if (!style.header()) {
      return stored;
    }
    StringBuilder head = new StringBuilder(stored.replaceFirst("[\\r\\n]+\\z", ""));
    split(printedHeader.replaceFirst("\\r?\\n\\z", "")).stream()
        .skip(header.size())
        .forEach(name -> head.append(style.delimiter()).append(quotesText ? quoted(name) : name));
    return head + style.lineEnd();
  }

  @Override
  public String insert(String printed) {
    return quotesText
        ? split(printed).stream()
            .map(cell -> styled(cell, ""))
            .collect(Collectors.joining(style.delimiter()))
        : printed;
  }

  @Override
  public String edit(TextEdit edit, String printed) {
    List<String> stored = split(edit.stored().toString());
    List<String> cells = split(printed);
    // A row that ends in a spare delimiter, or pads its quotes, is printed anew with the same
    // values.
    if (stored.size() + edit.added() != names.size()
        || stored.stream().anyMatch(cell -> cell.indexOf('"') > 0)) {
      return insert(printed);
    }
    for (int i = 0; i < cells.size(); i++) {
      String old = i < stored.size() ? stored.get(i) : "";
      cells.set(
          i,
          i < stored.size() && !edit.changed().contains(names.get(i))
              ? old
              : styled(cells.get(i), old));
    }
    // Nothing but delimiters would be read back as a blank row.
    return cells.stream().allMatch(String::isEmpty)
        ? printed
        : String.join(style.delimiter(), cells);
  }

  private String styled(String cell, String old) {
    return !cell.equals(style.nullText())
            && quotesText
            && (old.startsWith("\"") || !BARE.matcher(cell).matches())
        ? quoted(cell)
        : cell;
  }

  private static String quoted(String cell) {
    return cell.startsWith("\"") ? cell : '"' + cell + '"';
  }

  /** The cells as they are written, with their quotes. */
  private List<String> split(String row) {
    List<String> cells = new ArrayList<>();
    for (int from = 0; from <= row.length(); ) {
      int at = from;
      while (row.startsWith("\"", at) && row.indexOf('"', at + 1) >= 0) {
        at = row.indexOf('"', at + 1) + 1;
      }
      int end = row.indexOf(style.delimiter(), at);
      cells.add(row.substring(from, end < 0 ? row.length() : end));
      from = end < 0 ? Integer.MAX_VALUE : end + style.delimiter().length();
    }
    return cells;
  }
}
