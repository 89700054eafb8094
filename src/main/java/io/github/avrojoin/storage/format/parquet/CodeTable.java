package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import org.jspecify.annotations.Nullable;

/**
 * Turns the codes of a dictionary vector into indexes of a chunk's dictionary. Each entry is looked
 * up once, when a row first has it.
 */
final class CodeTable {
  private static final int UNSEEN = 0;
  private static final int NULL = 1;

  /** What the table has for index 0. */
  private static final int FIRST = 2;

  private static final int[] NONE = {};

  private @Nullable Flat entries;
  private int[] table = NONE;

  /** The codes that are set, so that changing the entries costs no more than using them did. */
  private int[] seen = NONE;

  private int seenCount;
  private boolean hasNull;

  /**
   * Lists the codes of the values that it meets for the first time, and says how many they are.
   * {@link #learn} must follow.
   */
  int findNew(Flat of, int[] codes, int count, int[] fresh) {
    if (!of.equals(entries)) {
      clear();
      entries = of;
      if (table.length < of.size()) {
        table = new int[of.size()];
        seen = new int[of.size()];
      }
    }
    int[] known = table;
    int found = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      if (known[code] == UNSEEN) {
        known[code] = NULL;
        seen[seenCount++] = code;
        if (of.nulls[code]) {
          hasNull = true;
        } else {
          fresh[found++] = code;
        }
      }
    }
    return found;
  }

  void learn(int[] fresh, int count, int[] indexes, int at) {
    for (int i = 0; i < count; i++) {
      table[fresh[i]] = FIRST + indexes[at + i];
    }
  }

  /** Whether a row has had a null since the entries changed. */
  boolean hasNull() {
    return hasNull;
  }

  void translate(int[] codes, int count, int[] indexes, int at) {
    int[] known = table;
    for (int i = 0; i < count; i++) {
      indexes[at + i] = known[codes[i]] - FIRST;
    }
  }

  /**
   * Drops the nulls from what {@link #translate} gave, notes each row's definition level, and says
   * how many values are left.
   */
  static int dropNulls(int[] indexes, int at, int count, int[] levels, int firstLevel) {
    int end = at;
    for (int i = 0; i < count; i++) {
      int index = indexes[at + i];
      int defined = ~index >>> (Integer.SIZE - 1);
      levels[firstLevel + i] = defined;
      indexes[end] = index;
      end += defined;
    }
    return end - at;
  }

  void clear() {
    for (int i = 0; i < seenCount; i++) {
      table[seen[i]] = UNSEEN;
    }
    seenCount = 0;
    hasNull = false;
    entries = null;
  }
}
