package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;

/** The hashes of keys. */
public final class Hashes {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  /**
   * A fast hash for use within one run. All its bits are good, so different users take different
   * ones.
   */
  public static long of(ByteSlice key) {
    return key.to + Long.BYTES <= key.array.length
        ? of(key.array, key.from, key.to)
        : of(Arrays.copyOfRange(key.array, key.from, key.to + Long.BYTES), 0, key.length());
  }

  /** The same for ranges of an array that has a word to spare. */
  public static void ofAll(byte[] bytes, int[] starts, int[] ends, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = of(bytes, starts[i], ends[i]);
    }
  }

  private static long of(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = mix(hash + PackedBytes.get(bytes, at));
    }
    return mix(hash * ODD + (PackedBytes.get(bytes, at) & ((1L << (Byte.SIZE * (to - at))) - 1)));
  }

  /** The finalizer of SplitMix64. */
  public static long mix(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  /** Spreads a hash evenly over 0 to {@code count - 1}, by its upper half. */
  public static int among(long hash, int count) {
    return (int) (((hash >>> 32) * count) >>> 32);
  }

  /** The stored bucket of a key. Part of the format of bucketed tables. */
  public static int storedBucket(ByteSlice key, int buckets) {
    return (MurmurHash3.hash32x86(key.array, key.from, key.length(), 0) & Integer.MAX_VALUE)
        % buckets;
  }
}
