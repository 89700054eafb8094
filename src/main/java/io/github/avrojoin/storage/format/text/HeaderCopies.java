package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.ByteSlice;
import java.util.List;

/** Finds the header again among the rows, as files that were concatenated have it. */
final class HeaderCopies {
  /** How a row stands to the header. */
  enum Likeness {
    NONE,
    COPY,
    RESPELLED,
    REORDERED
  }

  private static final int CASE_BIT = 0x20;

  private final List<String> header;
  private final Tokenizer row;
  private final ByteSlice cell = new ByteSlice();

  /**
   * By first byte, a bit for each length of a name. This tells nearly every row from the header.
   */
  private final long[] lengths = new long[256];

  HeaderCopies(List<String> header, Tokenizer row) {
    this.header = header;
    this.row = row;
    for (String name : header) {
      for (String spelling : List.of(name, name.strip())) {
        ByteSlice bytes = ByteSlice.of(spelling);
        lengths[initial(bytes)] |= 1L << bytes.length();
      }
    }
  }

  private static int initial(ByteSlice text) {
    return text.isEmpty() ? 0 : (text.array[text.from] & 0xFF) | CASE_BIT;
  }

  Likeness ofRow() {
    if (row.cells() < header.size() || header.isEmpty() || !mayBeName(0)) {
      return Likeness.NONE;
    }
    return compare();
  }

  private boolean mayBeName(int index) {
    return mayBeName(row.cell(index, cell));
  }

  /** A row is no copy unless this holds for each of its cells. */
  boolean mayBeName(ByteSlice text) {
    return (lengths[initial(text)] >>> text.length() & 1) != 0;
  }

  private Likeness compare() {
    if (row.flaw() != Tokenizer.Flaw.NONE || !row.hasWidth(header.size())) {
      return Likeness.NONE;
    }
    for (int index = 1; index < header.size(); index++) {
      if (!mayBeName(index)) {
        return Likeness.NONE;
      }
    }
    List<String> cells = row.strings(header.size());
    if (cells.equals(header)) {
      return Likeness.COPY;
    }
    // One word, or single letters, may well be values.
    boolean telling = header.size() > 1 && header.stream().anyMatch(name -> name.length() > 1);
    List<String> own = telling ? HeadRow.folded(cells) : cells;
    List<String> names = telling ? HeadRow.folded(header) : header;
    if (own.equals(names)) {
      return Likeness.RESPELLED;
    }
    return own.stream().sorted().toList().equals(names.stream().sorted().toList())
        ? Likeness.REORDERED
        : Likeness.NONE;
  }
}
