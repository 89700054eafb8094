package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteSlice;

/** Trims white space, no-break spaces and byte order marks included. */
public final class Spaces {
  private Spaces() {}

  static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  /** Narrows the view. Text that starts and ends in visible ASCII is not decoded. */
  public static ByteSlice trim(ByteSlice text) {
    if (text.isEmpty() || (text.array[text.from] > ' ' && text.array[text.to - 1] > ' ')) {
      return text;
    }
    return text.set(ByteSlice.of(trim(text.toString())));
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }
}
