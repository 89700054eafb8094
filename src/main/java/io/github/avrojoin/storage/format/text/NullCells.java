package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.spec.Table;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** Tells which cells of a row are null. */
final class NullCells {
  /** The null of Hive, MySQL and PostgreSQL's text format. */
  static final String HIVE = "\\N";

  /**
   * The nulls of one file.
   *
   * @param given the request's, which are null in quotes too; none for the empty cell and {@code
   *     \N}
   * @param emptyQuotes whether {@code ""} is null too, where none are given
   */
  record Rule(List<String> given, boolean emptyQuotes) implements Serializable {
    /** A program that quotes all text, and never leaves a cell bare, writes null as {@code ""}. */
    static Rule of(DialectFit fit, Table options) {
      String separator = fit.dialect().separator();
      boolean quotesAll =
          fit.rows().stream()
              .anyMatch(
                  row ->
                      row.quoted().stream()
                          .mapToObj(row.cells()::get)
                          .anyMatch(cell -> needsNoQuotes(cell, separator)));
      boolean bareNulls =
          fit.rows().stream()
              .anyMatch(
                  row ->
                      row.hasBare(HIVE)
                          || (row.width() > 1
                              && row.cutTo(row.width() - (endsInDelimiter(fit) ? 1 : 0))
                                  .hasBare("")));
      return new Rule(
          options.nulls(), fit.dialect().cutsAtWhitespace() || (quotesAll && !bareNulls));
    }

    private static boolean endsInDelimiter(DialectFit fit) {
      return fit.rows().stream()
          .allMatch(row -> row.width() < 2 || row.cells().get(row.width() - 1).isEmpty());
    }

    private static boolean needsNoQuotes(String cell, String separator) {
      return !cell.isEmpty()
          && Character.isLetterOrDigit(cell.charAt(0))
          && cell.indexOf(separator.charAt(0)) < 0
          && cell.chars().noneMatch(c -> "\"\r\n#".indexOf(c) >= 0);
    }

    List<String> texts() {
      return given.isEmpty() ? List.of("", HIVE) : given;
    }

    /** Whether this text is null, and no other is that has no backslash. */
    boolean spellsOnly(String text) {
      return texts().contains(text)
          && texts().stream().allMatch(own -> own.equals(text) || own.equals(HIVE));
    }

    String describe() {
      return !given.isEmpty()
          ? given.stream().map(Display::quote).collect(Collectors.joining(", "))
          : emptyQuotes
              ? "the empty cell, quoted or not, and \\N"
              : "the empty cell and \\N, unless quoted";
    }
  }

  private final Rule rule;

  /** A bit for the length of each text, modulo 64. */
  private final long lengths;

  private final byte[][] texts;
  private final int emptyRowBytes;

  NullCells(TextLayout layout) {
    rule = layout.nulls();
    texts = rule.texts().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    long bits = 0;
    for (byte[] text : texts) {
      bits |= 1L << text.length;
    }
    lengths = bits;
    emptyRowBytes = (layout.width() - 1) * layout.dialect().separator().getBytes(UTF_8).length + 2;
  }

  /** Whether a cell of this length can be null. */
  boolean mayBeNull(int length) {
    return (lengths >>> length & 1) != 0;
  }

  /**
   * Whether a cell is null.
   *
   * @param text the cell as it is written within any quotes
   * @param mayBeEmpty whether its type has an empty value, and its row is not one of nulls
   */
  boolean isNull(ByteSlice text, boolean quoted, boolean mayBeEmpty) {
    for (byte[] own : texts) {
      if (own.length == text.length() && text.sameAs(own, 0, own.length)) {
        return !quoted
            || !rule.given().isEmpty()
            || (text.isEmpty() && (rule.emptyQuotes() || !mayBeEmpty));
      }
    }
    return false;
  }

  /** A row of nulls ends in empty quotes, or it would pass for a blank one. */
  boolean marksRowOfNulls(Tokenizer row, int index) {
    return index == row.cells() - 1 && row.length() == emptyRowBytes;
  }
}
