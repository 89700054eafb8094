package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/**
 * The set of a text's trigrams, as PostgreSQL's pg_trgm has them: those of its lower-cased words of
 * letters and digits, each with two spaces before it and one after. A trigram is a long of its
 * three code points. For one thread.
 */
public final class Trigrams {
  private static final int POINT_BITS = 21;
  private static final long TWO_SPACES = (long) ' ' << POINT_BITS | ' ';

  private long[] values = new long[64];
  private int size;

  /** Makes it the set of a text in UTF-8. */
  public Trigrams of(ByteSlice text) {
    // A word has one trigram more than it has letters, and all but the last have a byte after them.
    if (values.length <= text.length()) {
      values = new long[text.length() + 1];
    }
    size = 0;
    long window = TWO_SPACES;
    String decoded = text.isAscii() ? null : text.toString();
    for (int at = 0, end = decoded == null ? text.length() : decoded.length(); at < end; ) {
      int point = decoded == null ? text.array[text.from + at] : decoded.codePointAt(at);
      at += Character.charCount(point);
      window =
          Character.isAlphabetic(point) || Character.isDigit(point)
              ? add(window, Character.toLowerCase(point))
              : endWord(window);
    }
    endWord(window);
    Arrays.sort(values, 0, size);
    int distinct = 0;
    for (int i = 0; i < size; i++) {
      if (i == 0 || values[i] != values[i - 1]) {
        values[distinct++] = values[i];
      }
    }
    size = distinct;
    return this;
  }

  private long add(long window, int point) {
    long trigram = (window << POINT_BITS | point) & Long.MAX_VALUE;
    values[size++] = trigram;
    return trigram;
  }

  private long endWord(long window) {
    if (window != TWO_SPACES) {
      add(window, ' ');
    }
    return TWO_SPACES;
  }

  public int size() {
    return size;
  }

  /** An array that starts with its trigrams in ascending order, none of which is negative. */
  public long[] values() {
    return values;
  }

  public double similarityTo(Trigrams other) {
    return similarity(shared(values, 0, size, other.values, 0, other.size), size, other.size);
  }

  /** The share of two sets' trigrams that both have. A text with no word is like nothing. */
  public static double similarity(int shared, int size, int otherSize) {
    return shared == 0 ? 0 : shared / (double) (size + otherSize - shared);
  }

  /** How many values two ascending ranges have in common. */
  public static int shared(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
    int shared = 0;
    while (aFrom < aTo && bFrom < bTo) {
      long x = a[aFrom];
      long y = b[bFrom];
      shared += x == y ? 1 : 0;
      aFrom += x <= y ? 1 : 0;
      bFrom += x >= y ? 1 : 0;
    }
    return shared;
  }
}
