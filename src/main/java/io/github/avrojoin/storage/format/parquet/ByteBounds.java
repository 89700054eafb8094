package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/**
 * The least and the greatest of some values of bytes. Nearly every value starts with what these two
 * have in common, and its next eight bytes show that it lies between them.
 */
final class ByteBounds {
  /**
   * Longer values would swell the footer. Only enough of one is kept to tell that it is too long.
   */
  private static final int LONGEST = 256;

  /** Whether the values are numbers of one size in two's complement. */
  private final boolean signed;

  private final ByteBuilder least = new ByteBuilder(0);
  private final ByteBuilder greatest = new ByteBuilder(0);
  private boolean isEmpty = true;
  private int prefix;
  private long prefixMask;
  private long signFlip;
  private long leastHead;
  private long greatestHead;

  ByteBounds(boolean signed) {
    this.signed = signed;
  }

  void add(Flat values) {
    byte[] bytes = values.bytes;
    int[] starts = values.starts;
    int[] ends = values.ends;
    // Backward, because ascending values are common, and each would else be a new bound.
    for (int i = values.size() - 1; i >= 0; i--) {
      if (!isPlainlyBetween(bytes, starts[i], ends[i] - starts[i])) {
        compare(bytes, starts[i], Math.min(ends[i], starts[i] + LONGEST + 1));
      }
    }
  }

  private boolean isPlainlyBetween(byte[] bytes, int start, int length) {
    if (isEmpty || length < prefix) {
      return false;
    }
    byte[] known = least.array();
    long difference = (PackedBytes.get(bytes, start) ^ PackedBytes.get(known, 0)) & prefixMask;
    for (int at = prefix - Long.BYTES; at > 0; at -= Long.BYTES) {
      difference |= PackedBytes.get(bytes, start + at) ^ PackedBytes.get(known, at);
    }
    long head = head(bytes, start, length);
    return difference == 0 && head > leastHead && head < greatestHead;
  }

  /** The eight bytes after the prefix, as a number of the same order. */
  private long head(byte[] bytes, int start, int length) {
    return Long.reverseBytes(PackedBytes.get(bytes, start + prefix) & firstBytes(length - prefix))
        ^ signFlip;
  }

  private static long firstBytes(int count) {
    return count < Long.BYTES ? (1L << (Byte.SIZE * count)) - 1 : -1;
  }

  private void compare(byte[] bytes, int from, int to) {
    boolean isLeast = isEmpty || order(bytes, from, to, least) < 0;
    boolean isGreatest = isEmpty || (!isLeast && order(bytes, from, to, greatest) > 0);
    if (isLeast) {
      set(least, bytes, from, to);
    }
    if (isGreatest) {
      set(greatest, bytes, from, to);
    }
    if (isLeast || isGreatest) {
      int mismatch =
          Arrays.mismatch(least.array(), 0, least.length(), greatest.array(), 0, greatest.length());
      prefix = mismatch < 0 ? least.length() : mismatch;
      prefixMask = firstBytes(prefix);
      signFlip = signed && prefix == 0 ? 0 : Long.MIN_VALUE;
      leastHead = head(least.array(), 0, least.length());
      greatestHead = head(greatest.array(), 0, greatest.length());
      isEmpty = false;
    }
  }

  private int order(byte[] bytes, int from, int to, ByteBuilder bound) {
    return signed && bytes[from] != bound.array()[0]
        ? bytes[from] - bound.array()[0]
        : Arrays.compareUnsigned(bytes, from, to, bound.array(), 0, bound.length());
  }

  private static void set(ByteBuilder bound, byte[] bytes, int from, int to) {
    bound.clear();
    bound.reserve(to - from + Flat.SPARE_BYTES);
    bound.add(bytes, from, to);
  }

  void describe(Statistics statistics) {
    if (!isEmpty && Math.max(least.length(), greatest.length()) <= LONGEST) {
      statistics.setMin_value(least.toArray()).setMax_value(greatest.toArray());
    }
  }
}
