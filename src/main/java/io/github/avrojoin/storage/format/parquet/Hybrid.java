package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/**
 * Parquet's encoding of levels and dictionary indexes: runs of one number, and packed groups of
 * eight.
 */
final class Hybrid {
  private static final int GROUP = 8;
  private static final int LEAST_RUN = 2 * GROUP;

  private Hybrid() {}

  static int width(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  static void encode(int[] numbers, int count, int width, ByteBuilder out) {
    int packedFrom = 0;
    for (int at = findRun(numbers, 0, count);
        at < count;
        at = findRun(numbers, packedFrom, count)) {
      int end = at + LEAST_RUN;
      while (end < count && numbers[end] == numbers[at]) {
        end++;
      }
      pack(numbers, packedFrom, at, width, out);
      addRun(numbers[at], end - at, width, out);
      packedFrom = end;
    }
    pack(numbers, packedFrom, count, width, out);
  }

  /** Where the next run starts after whole groups; {@code count} if none does. */
  private static int findRun(int[] numbers, int from, int count) {
    for (int at = from; at <= count - LEAST_RUN; at += GROUP) {
      int first = numbers[at];
      // A few numbers rule out most runs, with one branch that the processor foresees.
      if (((first ^ numbers[at + 3])
                  | (first ^ numbers[at + 7])
                  | (first ^ numbers[at + 11])
                  | (first ^ numbers[at + 15]))
              == 0
          && Arrays.equals(numbers, at, at + LEAST_RUN - 1, numbers, at + 1, at + LEAST_RUN)) {
        return at;
      }
    }
    return count;
  }

  static void addRun(int number, int count, int width, ByteBuilder out) {
    addHeader((long) count << 1, out);
    out.addLittleEndian(number, (width + 7) / 8);
  }

  private static void pack(int[] numbers, int from, int to, int width, ByteBuilder out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    addHeader((long) groups << 1 | 1, out);
    byte[] bytes = out.reserve(groups * width + 2 * Long.BYTES + Integer.SIZE);
    int narrow = width <= Byte.SIZE ? (to - from) / GROUP : 0;
    packNarrow(numbers, from, narrow, width, bytes, out.length());
    packAny(numbers, from + GROUP * narrow, to, width, bytes, out.length() + narrow * width);
    out.setLength(out.length() + groups * width);
  }

  /** Whole groups, each of which fits in a word. */
  private static void packNarrow(
      int[] numbers, int from, int groups, int width, byte[] bytes, int at) {
    for (int group = 0; group < groups; group++) {
      long word = 0;
      for (int i = GROUP - 1; i >= 0; i--) {
        word = word << width | numbers[from + GROUP * group + i];
      }
      PackedBytes.set(bytes, at + group * width, word);
    }
  }

  private static void packAny(int[] numbers, int from, int to, int width, byte[] bytes, int at) {
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) numbers[i] << bits;
      bits += width;
      PackedBytes.set(bytes, at, word);
      at += bits >>> 3;
      word >>>= bits & -Byte.SIZE;
      bits &= Byte.SIZE - 1;
    }
    Arrays.fill(bytes, at, at + Integer.SIZE + Long.BYTES, (byte) 0);
    PackedBytes.set(bytes, at, word);
  }

  /** A varint with no zigzag, which is the zigzag varint of another number. */
  private static void addHeader(long header, ByteBuilder out) {
    out.addLong((header >>> 1) ^ -(header & 1));
  }
}
