package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frequent keys of a stream in fixed memory. Keys that share a slot vote on who holds it,
 * so counts are lower bounds.
 */
final class FrequentKeys implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int SLOTS = 1024;

  /**
   * A key is copied only once it has been seen this often: in a sorted table every key has a short
   * run.
   */
  private static final int WORTH_KEEPING = 16;

  private transient long @Nullable [] slots;
  private transient @Nullable Key[] holders = new Key[SLOTS];
  private final HashMap<Key, Long> counts = new HashMap<>();

  void add(long hash, ByteSlice key) {
    if (slots == null) {
      slots = new long[3 * SLOTS];
    }
    int slot = (int) (hash >>> 20) & (SLOTS - 1);
    int owner = 3 * slot;
    int votes = owner + 1;
    int seen = owner + 2;
    if (slots[owner] == hash) {
      slots[votes]++;
      if (++slots[seen] == WORTH_KEEPING) {
        holders[slot] = new Key(key);
      }
    } else if (--slots[votes] <= 0) {
      slots[owner] = hash;
      slots[votes] = 1;
      slots[seen] = 1;
      holders[slot] = null;
    }
  }

  /** Moves the best of the slots into the counts, which are what travels and merges. */
  private void settle() {
    TopKeys best = new TopKeys();
    for (int slot = 0; slots != null && slot < SLOTS; slot++) {
      Key holder = holders[slot];
      if (holder != null) {
        best.offer(holder.slice(), slots[3 * slot + 2]);
        holders[slot] = null;
      }
    }
    slots = null;
    best.entries().forEach(entry -> counts.merge(entry.key(), entry.count(), Long::sum));
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    settle();
    out.defaultWriteObject();
  }

  void merge(FrequentKeys other) {
    other.settle();
    other.counts.forEach((key, count) -> counts.merge(key, count, Long::sum));
  }

  TopKeys top() {
    settle();
    TopKeys top = new TopKeys();
    counts.forEach((key, count) -> top.offer(key.slice(), count));
    return top;
  }
}
