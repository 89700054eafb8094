package io.github.avrojoin.command.discover;

import java.util.stream.IntStream;

/** How often each key is in a sample, by its hash. */
final class KeyCounts {
  private final long[] hashes;
  private final int[] rows;

  /** Neighbouring rows of one key are one run, and in a sample tell no more than one row does. */
  private final int[] runs;

  private int lastSlot = -1;
  private int total;
  private int distinct;

  KeyCounts(int mostRows) {
    hashes = new long[Integer.highestOneBit(mostRows + mostRows / 4 + 1) * 2];
    rows = new int[hashes.length];
    runs = new int[hashes.length];
  }

  void add(long hash) {
    int slot = slotOf(hash);
    distinct += rows[slot] == 0 ? 1 : 0;
    hashes[slot] = hash;
    rows[slot]++;
    runs[slot] += slot == lastSlot ? 0 : 1;
    lastSlot = slot;
    total++;
  }

  /** The key's slot, or the empty one where it belongs. */
  int slotOf(long hash) {
    int slot = (int) hash & (hashes.length - 1);
    while (rows[slot] > 0 && hashes[slot] != hash) {
      slot = (slot + 1) & (hashes.length - 1);
    }
    return slot;
  }

  int slots() {
    return hashes.length;
  }

  int rowsAt(int slot) {
    return rows[slot];
  }

  /** The rows that another sample has of the key in each slot. */
  int[] partners(KeyCounts other) {
    int[] partners = new int[hashes.length];
    for (int slot = 0; slot < hashes.length; slot++) {
      partners[slot] = rows[slot] == 0 ? 0 : other.rows[other.slotOf(hashes[slot])];
    }
    return partners;
  }

  long[] distinctHashes() {
    return IntStream.range(0, hashes.length)
        .filter(slot -> rows[slot] > 0)
        .mapToLong(slot -> hashes[slot])
        .toArray();
  }

  int total() {
    return total;
  }

  int distinct() {
    return distinct;
  }

  /** The share of the rows that are the first of their key. */
  double uniqueness() {
    return distinct / (double) Math.max(1, total);
  }

  /**
   * The keys of a table with {@code scale} rows for each of these, by the estimator of Chao and
   * Lin.
   */
  double distinctInTable(double scale) {
    double once = IntStream.of(runs).filter(count -> count == 1).count();
    double twice = IntStream.of(runs).filter(count -> count == 2).count();
    return scale <= 1 || once == 0
        ? distinct
        : distinct + once * once / (2 * twice + once / (scale - 1));
  }
}
