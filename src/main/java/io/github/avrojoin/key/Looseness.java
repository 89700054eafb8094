package io.github.avrojoin.key;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.Spaces;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;

/** The ways in which two texts may differ and still be the same key. */
public record Looseness(boolean trim, boolean ignoreCase, boolean numeric) implements Serializable {
  public static final Looseness EXACT = new Looseness(false, false, false);
  public static final Looseness LOOSEST = new Looseness(true, true, true);

  /** Appends text as a part of a key. It may move {@code text}. */
  void add(Span text, Bytes out) {
    if (trim) {
      Spaces.trim(text);
    }
    if (numeric && Numbers.isPlain(text)) {
      long simple = Numbers.unscaled(text, 0, false);
      if (simple == Numbers.NOT_SIMPLE) {
        KeyBytes.addNumber(new BigDecimal(text.toString()), out);
      } else {
        KeyBytes.addNumber(simple, out);
      }
      return;
    }
    int start = out.length();
    KeyBytes.addText(text, out);
    if (ignoreCase && !foldAscii(out, start)) {
      out.setLength(start);
      // Through upper case, so that the two Greek sigmas meet, and ß meets SS.
      KeyBytes.addText(
          Span.of(
              text.toString()
                  .toLowerCase(Locale.ROOT)
                  .toUpperCase(Locale.ROOT)
                  .toLowerCase(Locale.ROOT)),
          out);
    }
  }

  private static boolean foldAscii(Bytes key, int start) {
    byte[] bytes = key.array();
    for (int i = start + 1; i < key.length(); i++) {
      if (bytes[i] < 0) {
        return false;
      }
      if (bytes[i] >= 'A' && bytes[i] <= 'Z') {
        bytes[i] = (byte) (bytes[i] + 'a' - 'A');
      }
    }
    return true;
  }

  /**
   * Writes a finished key again as it would be under this looseness. {@code part} is scratch space.
   */
  public void loosen(Span key, Span part, Bytes out) {
    out.clear();
    int at = key.from;
    while (at < key.to) {
      int end = KeyBytes.endOfPart(key.array, at);
      if (key.array[at] == KeyBytes.TEXT) {
        add(part.set(key.array, at + 1, end - 2), out);
      } else {
        out.add(key.array, at, end);
      }
      at = end;
    }
  }
}
