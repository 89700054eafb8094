package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For keys that are whole numbers and lie close together, as most ids do. A bit for each number
 * says whether it is a key, and the bits before it give its rank. So nothing is hashed or compared,
 * the bits stay in the processor's cache, and keys that ascend read their rows in order.
 */
final class NumberIndex extends KeyIndex {
  /** With more numbers for each row, the bits would take more memory than a hash table. */
  private static final int MOST_SPREAD = 128;

  private static final int MOST_DISTANCE = 1 << 30;

  /** The distance of a key that is no whole number, or too far away. */
  private static final int UNFIT = Integer.MIN_VALUE;

  private static final int SAMPLED_ROWS = 32;

  private long least;

  /** The number of bits that count. The bit after them is clear. */
  private int range;

  private long[] bits = {};

  /** For each word of the bits, how many keys lie before it. */
  private int[] ranks = {};

  private NumberIndex(List<Page> pages) {
    super(pages);
  }

  /** Null unless the keys of these pages suit it. */
  static @Nullable NumberIndex of(List<Page> pages) {
    long first = likelyKey(pages);
    if (first == KeyBytes.NOT_WHOLE) {
      return null;
    }
    NumberIndex index = new NumberIndex(pages);
    return index.build(first) ? index : null;
  }

  /**
   * The first key, if those at the start of each page look close enough together; else {@link
   * KeyBytes#NOT_WHOLE}.
   */
  private static long likelyKey(List<Page> pages) {
    long reach = MOST_SPREAD * pages.stream().mapToLong(Page::rows).sum();
    long first = KeyBytes.NOT_WHOLE;
    PageCursor entry = new PageCursor();
    for (Page page : pages) {
      entry.over(page.entries());
      for (int row = 0; row < SAMPLED_ROWS && entry.next(); row++) {
        long key = KeyBytes.whole(entry.key.array, entry.key.from, entry.key.to);
        first = first == KeyBytes.NOT_WHOLE ? key : first;
        if (key == KeyBytes.NOT_WHOLE || Math.abs(key - first) > reach) {
          return KeyBytes.NOT_WHOLE;
        }
      }
    }
    return first;
  }

  private boolean build(long first) {
    int[] places = new int[size()];
    walk((firstRow, keys) -> measure(keys, first, places, firstRow));
    int low = 0;
    int high = 0;
    boolean ascend = true;
    for (int from = 0; from < places.length; from += Batch.MOST_ROWS) {
      int to = Math.min(places.length, from + Batch.MOST_ROWS);
      long bounds = bounds(places, from, to);
      low = Math.min(low, (int) (bounds >> 32));
      high = Math.max(high, (int) bounds);
      ascend = ascend && ascend(places, Math.max(1, from), to);
    }
    if (low == UNFIT || high - low >= (long) MOST_SPREAD * size()) {
      return false;
    }
    least = first + low;
    range = high - low + 1;
    bits = new long[range / Long.SIZE + 1];
    ranks = new int[bits.length];
    for (int from = 0; from < places.length; from += Batch.MOST_ROWS) {
      mark(places, low, from, Math.min(places.length, from + Batch.MOST_ROWS));
    }
    int keys = 0;
    for (int word = 0; word < bits.length; word++) {
      ranks[word] = keys;
      keys += Long.bitCount(bits[word]);
    }
    if (!ascend) {
      for (int from = 0; from < places.length; from += Batch.MOST_ROWS) {
        rank(places, low, from, Math.min(places.length, from + Batch.MOST_ROWS));
      }
      if (keys == size()) {
        reorder(places);
      } else {
        regroup(places, keys);
      }
    }
    return true;
  }

  /** Notes how far each key lies from the first. */
  private static void measure(Flat keys, long first, int[] distances, int firstRow) {
    for (int i = 0, count = keys.size(); i < count; i++) {
      long key = KeyBytes.whole(keys.bytes, keys.starts[i], keys.ends[i]);
      long distance = key - first;
      distances[firstRow + i] =
          key != KeyBytes.NOT_WHOLE && distance > -MOST_DISTANCE && distance < MOST_DISTANCE
              ? (int) distance
              : UNFIT;
    }
  }

  /** The least in the high half, and the greatest in the low one. */
  private static long bounds(int[] numbers, int from, int to) {
    int low = 0;
    int high = 0;
    for (int i = from; i < to; i++) {
      low = Math.min(low, numbers[i]);
      high = Math.max(high, numbers[i]);
    }
    return (long) low << 32 | high;
  }

  private static boolean ascend(int[] numbers, int from, int to) {
    for (int i = from; i < to; i++) {
      if (numbers[i] <= numbers[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private void mark(int[] distances, int low, int from, int to) {
    long[] words = bits;
    for (int row = from; row < to; row++) {
      int place = distances[row] - low;
      words[place >>> 6] |= 1L << place;
    }
  }

  /** How many keys lie before a place in the range, or -1 if it is not one itself. */
  private int rank(int place) {
    long word = bits[place >>> 6];
    return (ranks[place >>> 6] + Long.bitCount(word & ((1L << place) - 1)))
        | ((int) (word >>> place & 1) - 1);
  }

  @Override
  void find(Keys keys, Lookup lookup) {
    place(keys.values(), lookup.found);
    rank(lookup.found, 0, 0, keys.size());
    if (isRegrouped()) {
      findRows(lookup, keys.size());
    }
  }

  private void place(Flat keys, int[] places) {
    byte[] bytes = keys.bytes;
    int[] starts = keys.starts;
    int[] ends = keys.ends;
    long from = least;
    int size = range;
    for (int i = 0, count = keys.size(); i < count; i++) {
      long place = KeyBytes.whole(bytes, starts[i], ends[i]) - from;
      places[i] = place >= 0 && place < size ? (int) place : size;
    }
  }

  private void rank(int[] distances, int low, int from, int to) {
    for (int i = from; i < to; i++) {
      distances[i] = rank(distances[i] - low);
    }
  }
}
