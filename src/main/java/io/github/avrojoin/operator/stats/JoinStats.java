package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.Mergeable;
import java.io.Serializable;
import java.util.HashMap;

/** What the tasks learned of one join: exact counts of rows, and bounded facts about keys. */
public final class JoinStats implements Mergeable<JoinStats> {
  private static final long serialVersionUID = 1L;

  /** What is known of one side. */
  public static final class SideStats implements Serializable {
    private static final long serialVersionUID = 1L;

    private long matched;
    private long unmatched;
    private long nullKeys;
    private long unread;
    long repeatedKeys;
    TopKeys repeated = new TopKeys();
    KeySample unmatchedKeys = new KeySample();
    final FrequentKeys frequentUngrouped = new FrequentKeys();

    public void countMatched(long rows) {
      matched += rows;
    }

    public void countUnmatched(long rows) {
      unmatched += rows;
    }

    public void countNullKeys(long rows) {
      nullKeys += rows;
    }

    /** Counts unmatched rows whose keys were never read. */
    public void countUnread(long rows) {
      unmatched += rows;
      unread += rows;
      unmatchedKeys.lacksKeys |= rows > 0;
    }

    /** Whether each sampled key has been counted in all its rows. */
    public boolean sawAllRows() {
      return unread == 0;
    }

    /** Takes on the repeats that another pass has found among all the side's keys. */
    public void replaceRepeats(SideStats whole) {
      repeatedKeys = whole.repeatedKeys;
      repeated = whole.repeated;
    }

    /** Likewise for its sample. */
    public void replaceUnmatchedKeys(SideStats whole) {
      unmatchedKeys = whole.unmatchedKeys;
    }

    public long matched() {
      return matched;
    }

    public long unmatched() {
      return unmatched;
    }

    public long nullKeys() {
      return nullKeys;
    }

    /**
     * How many keys have several rows. Exact if the side must be unique; else those without a
     * partner may be missed.
     */
    public long repeatedKeys() {
      return repeatedKeys;
    }

    /** The keys with the most rows, among those whose rows were brought together. */
    public TopKeys repeated() {
      return repeated;
    }

    public KeySample unmatchedKeys() {
      return unmatchedKeys;
    }

    /** Frequent keys among the others, each with a lower bound of its rows. */
    public TopKeys frequentUngrouped() {
      return frequentUngrouped.top();
    }

    private void merge(SideStats other) {
      matched += other.matched;
      unmatched += other.unmatched;
      nullKeys += other.nullKeys;
      unread += other.unread;
      repeatedKeys += other.repeatedKeys;
      repeated.merge(other.repeated);
      unmatchedKeys.merge(other.unmatchedKeys);
      frequentUngrouped.merge(other.frequentUngrouped);
    }
  }

  private final SideStats left = new SideStats();
  private final SideStats right = new SideStats();
  private final UntypedOrder order = new UntypedOrder();
  final KeySample matchedKeys = new KeySample();
  final TopKeys multiplying = new TopKeys();
  long multiplyingKeys;
  long multipliedRows;

  /** The rows of each hot key on the left and on the right, of which each task sees a share. */
  final HashMap<Key, long[]> shares = new HashMap<>();

  public SideStats side(Side side) {
    return side.pick(left, right);
  }

  public UntypedOrder order() {
    return order;
  }

  public KeySample matchedKeys() {
    return matchedKeys;
  }

  /** The keys that repeat on both sides, by the rows that they make. */
  public TopKeys multiplying() {
    return multiplying;
  }

  public long multiplyingKeys() {
    return multiplyingKeys;
  }

  public long multipliedRows() {
    return multipliedRows;
  }

  @Override
  public void merge(JoinStats other) {
    left.merge(other.left);
    right.merge(other.right);
    order.merge(other.order);
    matchedKeys.merge(other.matchedKeys);
    multiplying.merge(other.multiplying);
    multiplyingKeys += other.multiplyingKeys;
    multipliedRows += other.multipliedRows;
    other.shares.forEach((key, rows) -> addShare(key, rows[0], rows[1]));
  }

  void addShare(Key key, long leftRows, long rightRows) {
    long[] rows = shares.computeIfAbsent(key, absent -> new long[2]);
    rows[0] += leftRows;
    rows[1] += rightRows;
  }

  /** Accounts for the hot keys, once the statistics of all tasks are merged. */
  public void finish(KeyObserver.Settings settings) {

    KeyObserver observer = new KeyObserver(settings, key -> false, this);
    shares.forEach((key, rows) -> observer.key(key.slice(), rows[0], rows[1]));
    shares.clear();
  }
}
