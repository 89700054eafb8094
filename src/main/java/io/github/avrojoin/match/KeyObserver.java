package io.github.avrojoin.match;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Key;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.key.Looseness;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.util.function.Predicate;

/**
 * Keeps the facts about keys that hints, expectations and the report need, at a few nanoseconds a
 * key.
 */
public final class KeyObserver {
  /**
   * What is worth observing in one join.
   *
   * @param multiplies whether a key that repeats on both sides multiplies rows
   * @param hasText whether some part of the key is text
   */
  public record Settings(
      boolean enabled, boolean nullsMatch, boolean multiplies, boolean hasText) {}

  private final Findings findings;
  private final Predicate<Span> isHot;
  private final boolean enabled;
  private final boolean nullsMatch;
  private final boolean multiplies;
  private final boolean hasText;
  private final Bytes loosened = new Bytes();
  private final Span scratch = new Span();

  public KeyObserver(Settings settings, Predicate<Span> isHot, Findings findings) {
    this.findings = findings;
    this.isHot = isHot;
    enabled = settings.enabled();
    nullsMatch = settings.nullsMatch();
    multiplies = settings.multiplies();
    hasText = settings.hasText();
  }

  public void key(Span key, long leftRows, long rightRows) {
    if (!enabled) {
      return;
    }
    if (isHot.test(key)) {
      findings.addShare(new Key(key), leftRows, rightRows);
      return;
    }
    repeats(findings.side(Side.LEFT), key, leftRows);
    repeats(findings.side(Side.RIGHT), key, rightRows);
    if (leftRows == 0 || rightRows == 0) {
      findings
          .side(leftRows == 0 ? Side.RIGHT : Side.LEFT)
          .unmatchedKeys
          .add(sampleHash(key), key, leftRows + rightRows);
      return;
    }
    if (hasText) {
      findings.matchedKeys.add(sampleHash(key), key, 1);
    }
    if (multiplies && leftRows > 1 && rightRows > 1) {
      findings.multiplyingKeys++;
      findings.multipliedRows += leftRows * rightRows;
      findings.multiplying.offer(key, leftRows * rightRows);
    }
  }

  private void repeats(Findings.OfSide side, Span key, long rows) {
    if (rows > 1 && !(nullsMatch && KeyBytes.hasNull(key))) {
      side.repeatedKeys++;
      side.repeated.offer(key, rows);
    }
  }

  public void stray(Side side, Span key) {
    if (enabled) {
      long hash = Hashes.of(key);
      findings.side(side).frequentStrays.add(hash, key);
      findings.side(side).unmatchedKeys.add(hasText ? sampleHash(key) : hash, key, 1);
    }
  }

  /**
   * Keys that some option would make equal get the same hash, so the samples of both sides keep or
   * drop them together.
   */
  private long sampleHash(Span key) {
    if (!hasText) {
      return Hashes.of(key);
    }
    Looseness.LOOSEST.loosen(key, scratch, loosened);
    return Hashes.of(scratch.set(loosened));
  }
}
