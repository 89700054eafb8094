package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;

/** The hashes of keys. */
public final class Hashes {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private static final long OTHER_ODD = 0xC2B2AE3D27D4EB4FL;
  private static final int STEP = 2 * Long.BYTES;

  private Hashes() {}

  /**
   * A fast hash for use within one run. All its bits are good, so different users take different
   * ones.
   */
  public static long of(ByteSlice key) {
    return key.to + STEP <= key.array.length
        ? of(key.array, key.from, key.to)
        : of(Arrays.copyOfRange(key.array, key.from, key.to + STEP), 0, key.length());
  }

  /** The same for ranges of an array that has two words to spare. */
  static void ofAll(byte[] bytes, int[] starts, int[] ends, int count, long[] hashes, int first) {
    for (int i = 0; i < count; i++) {
      hashes[first + i] = of(bytes, starts[i], ends[i]);
    }
  }

  /** Most keys take one step, whatever their length. */
  private static long of(byte[] bytes, int from, int to) {
    long hash = (to - from) * ODD;
    int at = from;
    for (; to - at > STEP; at += STEP) {
      hash = step(hash, PackedBytes.get(bytes, at), PackedBytes.get(bytes, at + Long.BYTES));
    }
    return step(
        hash,
        PackedBytes.get(bytes, at) & PackedBytes.first(to - at),
        PackedBytes.get(bytes, at + Long.BYTES) & PackedBytes.first(to - at - Long.BYTES));
  }

  private static long step(long hash, long first, long second) {
    long product = (hash ^ first) * ODD;
    return mix((product ^ (product >>> Integer.SIZE)) + second * OTHER_ODD);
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

  /** The same for the values of a vector, from a place in {@code hashes} on. */
  public static void ofAll(Flat keys, long[] hashes, int first) {
    ofAll(keys.bytes, keys.starts, keys.ends, keys.size(), hashes, first);
  }
}
