package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.value.NullWords;
import java.util.List;
import java.util.regex.Pattern;

/** What a cell looks like, which tells a header from a row. */
enum CellKind {
  /** Blank, or a word for null. */
  MISSING,
  NUMBER,
  TIME,
  /** An e-mail address, a URL or a UUID. */
  IDENTIFIER,
  TEXT;

  private static final Pattern NUMBERS = Pattern.compile("[-+]?[\\d.,]*\\d([eE][-+]?\\d+)?");
  private static final Pattern TIMES =
      Pattern.compile(
          "(\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?[-/]\\d\\d?[-/]\\d{4}|\\d\\d?:\\d\\d)([T :].*)?");
  private static final Pattern IDENTIFIERS =
      Pattern.compile(
          "[^@ ]++@[\\w-]+\\.[\\w.-]+|https?://\\S+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int LONGEST = 200;

  static CellKind of(String cell) {
    String text = cell.strip();
    if (text.isEmpty() || NullWords.contains(text)) {
      return MISSING;
    }
    if (text.length() > LONGEST) {
      return TEXT;
    }
    return NUMBERS.matcher(text).matches()
        ? NUMBER
        : TIMES.matcher(text).matches()
            ? TIME
            : IDENTIFIERS.matcher(text).matches() ? IDENTIFIER : TEXT;
  }

  /** The kind that all the cells of a column have, if they are there; else TEXT. */
  static CellKind ofColumn(List<HeadRow> rows, int column) {
    CellKind shared = MISSING;
    for (int i = 0; i < rows.size() && shared != TEXT; i++) {
      CellKind own = column < rows.get(i).width() ? of(rows.get(i).cells().get(column)) : MISSING;
      shared = shared == MISSING || own == shared ? own : own == MISSING ? shared : TEXT;
    }
    return shared;
  }

  boolean isValue() {
    return this != MISSING && this != TEXT;
  }
}
