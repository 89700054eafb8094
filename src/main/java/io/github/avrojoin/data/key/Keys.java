package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/** The keys of a batch of rows, as ranges of an array that has {@link Flat#SPARE_BYTES}. */
public final class Keys {
  private Flat whole = new Flat();
  private int[] equalEnds = {};
  private boolean[] unmatchable = {};
  private boolean hasUnmatchable;
  private long[] hashes = {};
  private boolean isHashed;

  /** Makes these the keys, of which all can match and all parts are compared as equal. */
  public Keys of(Flat keys) {
    whole = keys;
    equalEnds = keys.ends;
    isHashed = false;
    if (unmatchable.length < keys.size()) {
      unmatchable = new boolean[keys.size()];
    } else if (hasUnmatchable) {
      Arrays.fill(unmatchable, false);
    }
    hasUnmatchable = false;
    return this;
  }

  /** Says that the rows which are null in this part of the key cannot match. */
  void ruleOutNulls(Flat part) {
    for (int row = 0; row < part.size(); row++) {
      if (KeyBytes.isNull(part.bytes, part.starts[row])) {
        unmatchable[row] = true;
        hasUnmatchable = true;
      }
    }
  }

  void setEqualEnds(int[] ends) {
    equalEnds = ends;
  }

  public int size() {
    return whole.size();
  }

  public Flat values() {
    return whole;
  }

  /** False for a key with a null, unless nulls match. */
  public boolean canMatch(int row) {
    return !unmatchable[row];
  }

  public boolean allCanMatch() {
    return !hasUnmatchable;
  }

  public ByteSlice key(int row, ByteSlice key) {
    return whole.get(row, key);
  }

  /** What partners have in common: the key without its ordered parts. */
  public ByteSlice equalPart(int row, ByteSlice part) {
    return part.set(whole.bytes, whole.starts[row], equalEnds[row]);
  }

  /** The hash of each key's equal part. */
  public long[] hashes() {
    if (!isHashed) {
      hashes = hashes.length < size() ? new long[size()] : hashes;
      Hashes.ofAll(whole.bytes, whole.starts, equalEnds, size(), hashes, 0);
      isHashed = true;
    }
    return hashes;
  }

  /** Fills a selection with the rows that can match. */
  public Selection matchable(Selection into) {
    int[] rows = into.reset(size());
    int count = 0;
    for (int row = 0; row < size(); row++) {
      rows[count] = row;
      count += unmatchable[row] ? 0 : 1;
    }
    into.setSize(count, false);
    return into;
  }
}
