package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.LooseHash;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Keeps the facts about keys that hints, expectations and the report need, at a few nanoseconds a
 * key.
 */
public final class KeyObserver {
  /**
   * What is worth observing in one join.
   *
   * @param nullsMayRepeat whether keys with a null meet, and yet are not counted as repeated
   * @param multiplies whether a key that repeats on both sides multiplies rows
   * @param hasText whether some part of the key is text
   */
  public record Settings(
      boolean enabled, boolean nullsMayRepeat, boolean multiplies, boolean hasText) {}

  private final JoinStats joinStats;
  private final Predicate<ByteSlice> isHot;
  private final boolean enabled;
  private final boolean nullsMayRepeat;
  private final boolean multiplies;
  private final boolean hasText;
  private final LooseHash loose = new LooseHash();
  private final ByteSlice scratch = new ByteSlice();

  public KeyObserver(Settings settings, Predicate<ByteSlice> isHot, JoinStats joinStats) {
    this.joinStats = joinStats;
    this.isHot = isHot;
    enabled = settings.enabled();
    nullsMayRepeat = settings.nullsMayRepeat();
    multiplies = settings.multiplies();
    hasText = settings.hasText();
  }

  public void key(ByteSlice key, long leftRows, long rightRows) {
    if (!enabled) {
      return;
    }
    if (isHot.test(key)) {
      joinStats.addShare(new Key(key), leftRows, rightRows);
      return;
    }
    repeats(joinStats.side(Side.LEFT), key, leftRows);
    repeats(joinStats.side(Side.RIGHT), key, rightRows);
    if (leftRows == 0 || rightRows == 0) {
      joinStats
          .side(leftRows == 0 ? Side.RIGHT : Side.LEFT)
          .unmatchedKeys
          .add(sampleHash(key), key, leftRows + rightRows);
      return;
    }
    if (hasText) {
      joinStats.matchedKeys.add(sampleHash(key), key, 1);
    }
    if (multiplies && leftRows > 1 && rightRows > 1) {
      joinStats.multiplyingKeys++;
      joinStats.multipliedRows += leftRows * rightRows;
      joinStats.multiplying.offer(key, leftRows * rightRows);
    }
  }

  private void repeats(JoinStats.SideStats side, ByteSlice key, long rows) {
    if (rows > 1 && !(nullsMayRepeat && KeyBytes.hasNull(key))) {
      side.repeatedKeys++;
      side.repeated.offer(key, rows);
    }
  }

  public void ungrouped(Side side, ByteSlice key) {
    if (enabled) {
      long hash = Hashes.of(key);
      joinStats.side(side).frequentUngrouped.add(hash, key);
      joinStats.side(side).unmatchedKeys.add(hasText ? loose.of(key, hash) : hash, key, 1);
    }
  }

  /**
   * Keys that some option would make equal get the same hash, so the samples of both sides keep or
   * drop them together.
   */
  private long sampleHash(ByteSlice key) {
    return hasText ? loose.of(key) : Hashes.of(key);
  }

  /** Some rows of a batch have no partner, and the other rows of their keys are not at hand. */
  public void ungrouped(Side side, Keys keys, Selection rows) {
    if (enabled) {
      FrequentKeys frequent = joinStats.side(side).frequentUngrouped;
      long[] hashes = keys.hashes();
      int[] positions = rows.positions();
      for (int i = 0, count = rows.size(); i < count; i++) {
        frequent.add(hashes[positions[i]], keys.equalPart(positions[i], scratch));
      }
      sample(side, keys, rows);
    }
  }

  /** The same for rows whose repeats are found in another way. */
  public void sample(Side side, Keys keys, Selection rows) {
    if (enabled) {
      sample(joinStats.side(side).unmatchedKeys, keys, rows);
    }
  }

  private void sample(KeySample sample, Keys keys, Selection rows) {
    long[] hashes = keys.hashes();
    int[] positions = rows.positions();
    for (int i = 0, count = rows.size(); i < count; i++) {
      int row = positions[i];
      long hash = hasText ? loose.of(keys.equalPart(row, scratch), hashes[row]) : hashes[row];
      if (sample.wants(hash)) {
        sample.add(hash, keys.equalPart(row, scratch), 1);
      }
    }
  }

  public boolean samplesMatchedKeys() {
    return enabled && hasText;
  }

  public void sampleMatched(Keys keys, Selection rows) {
    sample(joinStats.matchedKeys, keys, rows);
  }

  /** Takes keys that each have one row on this side, and some partners. */
  public void matched(Side side, Selection rows, long[] partners, IntFunction<ByteSlice> keys) {
    if (!enabled) {
      return;
    }
    JoinStats.SideStats other = joinStats.side(side.other());
    int[] positions = rows.positions();
    long worthOffering = nullsMayRepeat ? 2 : Math.max(2, other.repeated.leastCount());
    long repeated = 0;
    for (int i = 0, count = rows.size(); i < count; i++) {
      long own = partners[positions[i]];
      if (own >= worthOffering) {
        repeats(other, keys.apply(positions[i]), own);
      } else {
        repeated += (1 - own) >>> 63;
      }
    }
    other.repeatedKeys += repeated;
  }

  /** All rows of a key have been seen, and all lie on one side. */
  public void unmatched(Side side, ByteSlice key, long rows) {
    key(key, side == Side.LEFT ? rows : 0, side == Side.LEFT ? 0 : rows);
  }
}
