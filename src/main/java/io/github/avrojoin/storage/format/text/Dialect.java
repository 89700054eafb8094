package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.spec.Table;
import java.io.Serializable;

/**
 * What separates and encloses cells.
 *
 * @param quote one ASCII character, or empty for none
 * @param escape likewise
 * @param comment what a line that is no row starts with, or empty
 * @param spaced whether the delimiter is one byte and a space that may be left out before a quote
 */
record Dialect(String delimiter, String quote, String escape, String comment, boolean spaced)
    implements Serializable {
  /** The delimiter that stands for runs of spaces and tabs. */
  static final String WHITESPACE = "whitespace";

  static final String HIVE = "\u0001";

  /** The dialect whose rows are the lines. */
  static final Dialect LINES = new Dialect("\t", "", "", "", false);

  static Dialect of(String delimiter, Table options) {
    String quote = options.quote().orElse(delimiter.startsWith(HIVE) ? "" : "\"");
    // A quote that escapes a quote is what RFC 4180 has anyway.
    String escape =
        options.escape().map(String::valueOf).filter(own -> !own.equals(quote)).orElse("");
    return new Dialect(delimiter, quote, escape, options.comment().orElse(""), false);
  }

  Dialect withSpace() {
    return new Dialect(delimiter + " ", quote, escape, comment, true);
  }

  boolean cutsAtWhitespace() {
    return delimiter.equals(WHITESPACE);
  }

  /** What stands between two cells, or one such character. */
  String separator() {
    return cutsAtWhitespace() ? " " : delimiter;
  }
}
