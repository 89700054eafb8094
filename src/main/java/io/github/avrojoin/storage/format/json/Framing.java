package io.github.avrojoin.storage.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.storage.format.Compression;
import java.io.Serializable;
import java.util.List;

/**
 * How a file of JSON sets its rows apart.
 *
 * @param start the offset after any byte order mark
 * @param lines whether each is on a line of its own; else they are in an array, or indented
 * @param arrays the offsets of the arrays that hold the rows, if those lie within documents
 */
record Framing(Compression compression, int start, boolean lines, boolean crLf, List<Long> arrays)
    implements Serializable {
  static Framing of(Compression compression, byte[] head) {
    String text = new String(head, UTF_8);
    return new Framing(
        compression,
        text.startsWith("\uFEFF") ? 3 : 0,
        !text.matches("(?s)\uFEFF?\\s*(\\[|\\{\\s*\\n).*"),
        text.matches("(?s)[^\\n]*\\r\\n.*"),
        List.of());
  }

  /** For rows that take any number of lines, within these arrays if there are any. */
  Framing unlined(List<Long> within) {
    return new Framing(compression, start, false, crLf, within);
  }
}
