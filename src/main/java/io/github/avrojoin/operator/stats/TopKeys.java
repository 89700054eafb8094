package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The few keys with the greatest counts. Of equal ones it keeps the first in key order, so every
 * strategy finds the same.
 */
public final class TopKeys implements Serializable {
  private static final long serialVersionUID = 1L;
  public static final int SIZE = 10;

  /** A key and its count. */
  public record Entry(Key key, long count) implements Serializable {}

  private final ArrayList<Entry> entries = new ArrayList<>();

  void offer(ByteSlice key, long count) {
    if (entries.size() == SIZE) {
      Entry last = entries.get(SIZE - 1);
      if (count < last.count() || (count == last.count() && last.key().isBefore(key))) {
        return;
      }
      entries.remove(SIZE - 1);
    }
    entries.add(new Entry(new Key(key), count));
    entries.sort(Comparator.comparingLong(Entry::count).reversed().thenComparing(Entry::key));
  }

  /** A key with a smaller count than this cannot enter. */
  long leastCount() {
    return entries.size() < SIZE ? 0 : entries.get(SIZE - 1).count();
  }

  void merge(TopKeys other) {
    other.entries.forEach(entry -> offer(entry.key().slice(), entry.count()));
  }

  /** The greatest first. */
  public List<Entry> entries() {
    return List.copyOf(entries);
  }
}
