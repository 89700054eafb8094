package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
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
  private final ByteBuilder normalized = new ByteBuilder();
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
      joinStats.side(side).unmatchedKeys.add(hasText ? sampleHash(key) : hash, key, 1);
    }
  }

  /**
   * Keys that some option would make equal get the same hash, so the samples of both sides keep or
   * drop them together.
   */
  private long sampleHash(ByteSlice key) {
    if (!hasText) {
      return Hashes.of(key);
    }
    KeyNormalization.LOOSEST.normalize(key, scratch, normalized);
    return Hashes.of(scratch.set(normalized));
  }
}
