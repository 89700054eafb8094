package io.github.avrojoin.format.text;

import java.io.Serializable;

/**
 * What separates and encloses cells.
 *
 * @param quote one ASCII character, or empty for none
 * @param spaced whether the delimiter is one byte and a space that may be left out before a quote
 */
record Dialect(String delimiter, String quote, boolean spaced) implements Serializable {
  Dialect(String delimiter, String quote) {
    this(delimiter, quote, false);
  }

  Dialect withSpace() {
    return new Dialect(delimiter + " ", quote, true);
  }
}
