package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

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

    entry[0] = hash;
    entry[1] += rows;
    while (hashAndRows.size() > MOST_KEYS && mask != -1) {
      narrow(mask << 1 | 1);
    }
  }

  private void narrow(long narrower) {

    mask = narrower;
    hashAndRows.values().removeIf(entry -> (entry[0] & mask) != 0);
  }

  void merge(KeySample other) {
    narrow(mask | other.mask);
    lacksKeys |= other.lacksKeys;
    other.hashAndRows.forEach((key, entry) -> add(entry[0], key.slice(), entry[1]));
  }

  /** A sampled key, the hash by which it was sampled, and all its rows. */
  public record Entry(Key key, long hash, long rows) {}

  /** Those that pass a test, in key order. */
  public List<Entry> entries(Predicate<Entry> wanted) {
    List<Entry> entries = new ArrayList<>();
    hashAndRows.forEach(
        (key, held) -> {
          Entry entry = new Entry(key, held[0], held[1]);
          if (wanted.test(entry)) {
            entries.add(entry);
          }
        });
    entries.sort((a, b) -> a.key.compareTo(b.key));
    return entries;
  }

  public Set<Long> hashes() {
    Set<Long> hashes = new HashSet<>();
    hashAndRows.values().forEach(held -> hashes.add(held[0]));
    return hashes;
  }

  /** The first few in key order. */
  public List<Key> first() {
    TopKeys first = new TopKeys();
    hashAndRows.keySet().forEach(key -> first.offer(key.slice(), 0));
    return first.entries().stream().map(TopKeys.Entry::key).toList();
  }

  /** The few with the most rows, among those with no null. */
  public TopKeys mostFrequent() {
    TopKeys top = new TopKeys();
    hashAndRows.forEach(
        (key, held) -> {
          if (held[1] >= Math.max(2, top.leastCount()) && !KeyBytes.hasNull(key.slice())) {
            top.offer(key.slice(), held[1]);
          }
        });
    return top;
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
