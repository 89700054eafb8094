package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Spaces;
import java.io.Serializable;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;

/** The ways in which two texts may differ and still be the same key. */
public record KeyNormalization(boolean trim, boolean ignoreCase, boolean numeric, boolean normalize)
    implements Serializable {
  public static final KeyNormalization EXACT = new KeyNormalization(false, false, false, false);
  public static final KeyNormalization LOOSEST = new KeyNormalization(true, true, true, true);

  /** Narrows the view to what lies within spaces, and within any wrapping inside those. */
  static ByteSlice trimmed(ByteSlice text) {
    return Spaces.trim(unwrapped(Spaces.trim(text)));
  }

  /**
   * Narrows the view to what follows a byte order mark, and lies within the ="…" that guards zeros
   * in Excel.
   */
  static ByteSlice unwrapped(ByteSlice text) {
    byte[] bytes = text.array;
    while (text.length() >= 3
        && bytes[text.from] == (byte) 0xEF
        && bytes[text.from + 1] == (byte) 0xBB
        && bytes[text.from + 2] == (byte) 0xBF) {
      text.from += 3;
    }
    boolean guarded =
        text.length() >= 3
            && bytes[text.from] == '='
            && bytes[text.from + 1] == '"'
            && bytes[text.to - 1] == '"';
    return guarded ? text.set(bytes, text.from + 2, text.to - 1) : text;
  }

  /** Appends text as a part of a key. It may move {@code text}. */
  public void add(ByteSlice text, ByteBuilder out) {
    if (trim) {
      trimmed(text);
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
    if (ignoreCase ? !foldAscii(out, start) : normalize && !text.isAscii()) {
      out.setLength(start);
      KeyBytes.addText(ByteSlice.of(folded(text.toString())), out);
    }
  }

  /** Whether two texts are one key. */
  public boolean equates(ByteSlice a, ByteSlice b) {
    ByteBuilder first = new ByteBuilder();
    ByteBuilder second = new ByteBuilder();
    add(new ByteSlice().set(a), first);
    add(new ByteSlice().set(b), second);
    return first.slice().sameAs(second);
  }

  private String folded(String text) {
    String composed = normalize ? Normalizer.normalize(text, Normalizer.Form.NFC) : text;
    // Through upper case, so that the two Greek sigmas meet, and ß meets SS.
    return ignoreCase
        ? composed.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT)
        : composed;
  }

  private static boolean foldAscii(ByteBuilder key, int start) {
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
   * Writes a finished key again as it would be under this normalization. {@code part} is scratch
   * space.
   */
  public void normalize(ByteSlice key, ByteSlice part, ByteBuilder out) {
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

  /** Whether {@link #unwrapped} could narrow a text. */
  static boolean mayBeWrapped(byte[] bytes, int from, int length) {
    return (bytes[from] == (byte) 0xEF || bytes[from] == '=') && length >= 3;
  }

  /**
   * Whether some text between two may be {@link #unwrapped}, so that its key does not lie between
   * theirs.
   */
  public static boolean mayUnwrapBetween(ByteSlice least, ByteSlice greatest) {
    int low = least.isEmpty() ? 0 : least.array[least.from] & 0xFF;
    int high = greatest.isEmpty() ? 0 : greatest.array[greatest.from] & 0xFF;
    return (low <= '=' && high >= '=') || high >= 0xEF;
  }
}
