package io.github.avrojoin.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.format.Compression;
import java.io.Serializable;

/**
 * How a file of JSON sets its rows apart.
 *
 * @param start the offset after any byte order mark
 * @param lines whether each is on a line of its own; else they are in an array, or indented
 */
record Framing(Compression compression, int start, boolean lines) implements Serializable {
  static Framing of(Compression compression, byte[] head) {
    String text = new String(head, UTF_8);
    return new Framing(
        compression,
        text.startsWith("\uFEFF") ? 3 : 0,
        !text.matches("(?s)\uFEFF?\\s*(\\[|\\{\\s*\\n).*"));
  }
}
