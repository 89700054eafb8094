package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys whose hash ends in enough zeros, with their rows. More zeros are asked for whenever it
 * is full, so it holds the same keys however the rows were divided among tasks.
 */
public final class KeySample implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST_KEYS = 2048;
  private static final int LONGEST_KEY = 1024;

  private final HashMap<Key, long[]> hashAndRows = new HashMap<>();
  private long mask;

  /** Kept until the sample changes, since each hint asks for it. */
  private transient @Nullable TreeMap<Key, Long> sorted;

  /** Whether some keys were too long, or were never read. */
  boolean lacksKeys;

  void add(long hash, ByteSlice key, long rows) {
    if (!wants(hash)) {
      return;
    }
    if (key.length() > LONGEST_KEY) {
      lacksKeys = true;
      return;
    }
    long[] entry = hashAndRows.computeIfAbsent(new Key(key), absent -> new long[2]);
    sorted = null;
    entry[0] = hash;
    entry[1] += rows;
    while (hashAndRows.size() > MOST_KEYS && mask != -1) {
      narrow(mask << 1 | 1);
    }
  }

  private void narrow(long narrower) {
    sorted = null;
    mask = narrower;
    hashAndRows.values().removeIf(entry -> (entry[0] & mask) != 0);
  }

  void merge(KeySample other) {
    narrow(mask | other.mask);
    lacksKeys |= other.lacksKeys;
    other.hashAndRows.forEach((key, entry) -> add(entry[0], key.slice(), entry[1]));
  }

  /** Each sampled key with all its rows, in key order. */
  public Map<Key, Long> rows() {
    if (sorted == null) {
      TreeMap<Key, Long> rows = new TreeMap<>();
      hashAndRows.forEach((key, entry) -> rows.put(key, entry[1]));
      sorted = rows;
    }
    return new TreeMap<>(sorted);
  }

  /** How many keys each sampled one stands for. */
  public double weight() {
    return mask + 1.0;
  }

  public boolean isComplete() {
    return mask == 0 && !lacksKeys;
  }

  boolean wants(long hash) {
    return (hash & mask) == 0;
  }
}
