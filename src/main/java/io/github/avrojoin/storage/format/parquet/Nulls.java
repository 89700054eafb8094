package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import java.util.Arrays;

/**
 * Moves values that lie side by side to the entries that their definition levels give them. It
 * works from the end, in place, and with no branch on a level.
 */
final class Nulls {
  private Nulls() {}

  /** How many entries have a value; -1 if a level is above the greatest. */
  static int countDefined(int[] levels, int greatest, int count) {
    int missing = 0;
    int above = 0;
    for (int i = 0; i < count; i++) {
      missing += (levels[i] - greatest) >>> 31;
      above |= greatest - levels[i];
    }
    return above < 0 ? -1 : count - missing;
  }

  static void spread(Flat values, int defined, int[] levels, int greatest) {
    int count = values.size();
    if (values.inLongs()) {
      spread(values.longs, defined, levels, greatest, count);
    } else {
      spread(values.starts, defined, levels, greatest, count, 0);
      spread(values.ends, defined, levels, greatest, count, 0);
    }
    boolean[] nulls = values.nulls;
    // The values of a column whose type is null are nulls already.
    boolean all = values.hasNulls;
    for (int i = 0; i < count; i++) {
      nulls[i] = all || levels[i] < greatest;
    }
    values.hasNulls = true;
  }

  static void spread(
      int[] values, int defined, int[] levels, int greatest, int count, int forNull) {
    int at = count - 1;
    for (int from = defined - 1; from >= 0; at--) {
      int isNull = (levels[at] - greatest) >> 31;
      values[at] = (values[from] & ~isNull) | (forNull & isNull);
      from -= 1 + isNull;
    }
    Arrays.fill(values, 0, at + 1, forNull);
  }

  private static void spread(long[] values, int defined, int[] levels, int greatest, int count) {
    int at = count - 1;
    for (int from = defined - 1; from >= 0; at--) {
      int isNull = (levels[at] - greatest) >> 31;
      values[at] = values[from] & ~(long) isNull;
      from -= 1 + isNull;
    }
    Arrays.fill(values, 0, at + 1, 0);
  }
}
