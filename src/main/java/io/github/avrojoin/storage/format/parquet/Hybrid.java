package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/**
 * Parquet's encoding of levels and dictionary indexes: runs of one number, and packed groups of
 * eight.
 */
final class Hybrid {
  private static final int GROUP = 8;

  private Hybrid() {}

  static int width(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  /** Takes {@code count} numbers off {@code in}, whose array has eight bytes to spare. */
  static void decode(ByteSlice in, int width, int[] into, int count) {
    if (width > Integer.SIZE) {
      throw new MalformedRowException("a page has numbers of " + width + " bits");
    }
    long mask = (1L << width) - 1;
    for (int at = 0; at < count; ) {
      if (in.isEmpty()) {
        throw new MalformedRowException("a page has fewer values than its header says");
      }
      long zigzag = in.takeLong();
      long header = (zigzag << 1) ^ (zigzag >> 63);
      long run = header >>> 1 & Integer.MAX_VALUE;
      if ((header & 1) == 0) {
        int end = (int) Math.min(count, at + run);
        Arrays.fill(into, at, end, (int) in.takeLittleEndian((width + 7) / 8));
        at = end;
        continue;
      }
      byte[] bytes = in.array;
      long bit = 8L * in.from;
      for (int end = (int) Math.min(count, at + GROUP * run); at < end; at++, bit += width) {
        into[at] = (int) (PackedBytes.get(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
      }
      in.from = (int) ((bit + 7) >>> 3);
    }
    if (in.from > in.to) {
      throw new MalformedRowException("a page has fewer values than its header says");
    }
  }

  static void encode(int[] numbers, int count, int width, ByteBuilder out) {
    int packedFrom = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < count && numbers[end] == numbers[at]) {
        end++;
      }
      if (end - at < 2 * GROUP) {
        at += GROUP;
        continue;
      }
      pack(numbers, packedFrom, at, width, out);
      addHeader((long) (end - at) << 1, out);
      out.addLittleEndian(numbers[at], (width + 7) / 8);
      at = end;
      packedFrom = end;
    }
    pack(numbers, packedFrom, count, width, out);
  }

  private static void pack(int[] numbers, int from, int to, int width, ByteBuilder out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    addHeader((long) groups << 1 | 1, out);
    byte[] bytes = out.reserve(groups * width + 2 * Long.BYTES + Integer.SIZE);
    int at = out.length();
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) numbers[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        PackedBytes.set(bytes, at, word);
        at += Integer.BYTES;
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    Arrays.fill(bytes, at, at + Integer.SIZE + Long.BYTES, (byte) 0);
    PackedBytes.set(bytes, at, word);
    out.setLength(out.length() + groups * width);
  }

  /** A varint with no zigzag, which is the zigzag varint of another number. */
  private static void addHeader(long header, ByteBuilder out) {
    out.addLong((header >>> 1) ^ -(header & 1));
  }
}
