package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.key.Side;
import java.util.stream.IntStream;

/**
 * How the keys of two tables meet. One table is known by its sample, and the other by a tally of
 * its rows against that.
 *
 * @param sampled the side that is known by its sample
 * @param partners the other side's rows for the key in each slot of {@code keys}
 * @param otherScale the other table's rows for each that was tallied
 * @param otherRows how many were tallied
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and a list would box each count.
record Overlap(
    Side sampled,
    TableSample sample,
    KeyCounts keys,
    KeyCounts otherKeys,
    int[] partners,
    double otherScale,
    long otherRows) {
  private IntStream shared() {
    return IntStream.range(0, partners.length).filter(slot -> partners[slot] > 0);
  }

  long sharedKeys() {
    return shared().count();
  }

  /** The share of a side's rows that have a partner. */
  double matched(Side side) {
    if (side == sampled) {
      // A key with many rows in the other table is met in any part of it, and one with a single row
      // by chance.
      double missed = otherScale > 1 && otherKeys.uniqueness() > 0.5 ? otherScale : 1;
      return Math.min(keys.total(), missed * shared().mapToLong(keys::rowsAt).sum())
          / Math.max(1, sample.rows.size());
    }
    double unseen = keys.distinctInTable(sample.scale) / Math.max(1, keys.distinct());
    return Math.min(
        1, unseen * shared().mapToLong(slot -> partners[slot]).sum() / Math.max(1, otherRows));
  }

  /** The share of a side's rows that are the first of their key. */
  double uniqueness(Side side) {
    return side == sampled
        ? Math.min(
            keys.uniqueness(),
            keys.distinctInTable(sample.scale) / Math.max(1, keys.total() * sample.scale))
        : Math.min(
            otherKeys.uniqueness(),
            (double) sharedKeys() / Math.max(1, shared().mapToLong(slot -> partners[slot]).sum()));
  }

  boolean isUnique(Side side) {
    return side == sampled
        ? keys.distinct() == keys.total()
        : otherKeys.distinct() == otherKeys.total()
            && shared().allMatch(slot -> partners[slot] == 1);
  }

  boolean isEstimate() {
    return !sample.whole || otherScale > 1;
  }
}
