package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/**
 * Reads levels and dictionary indexes, some at a time: runs of one number, and packed groups of
 * eight.
 */
final class HybridDecoder {
  private static final int GROUP = 8;
  private final ByteSlice in;
  private final int width;
  private long leftInRun;
  private boolean isPacked;
  private int repeated;
  private long bit;

  /** The array of {@code in} has eight bytes to spare. */
  HybridDecoder(ByteSlice in, int width) {
    if (width > Integer.SIZE) {
      throw new MalformedRowException("a page has numbers of " + width + " bits");
    }
    this.in = in;
    this.width = width;
  }

  /** For levels in the early encoding that only packs them, with the most significant bit first. */
  static HybridDecoder ofBitPacked(ByteSlice packed, int width, int count) {
    ByteBuilder runs = new ByteBuilder();
    for (long bit = 0; bit < (long) count * width; bit += width) {
      // A run of one.
      runs.add(2);
      runs.addLittleEndian(
          Long.reverseBytes(PackedBytes.get(packed.array, packed.from + (int) (bit / 8)))
              << (bit % 8)
              >>> -width,
          (width + 7) / 8);
    }
    runs.reserve(Long.BYTES);
    return new HybridDecoder(runs.slice(), width);
  }

  static MalformedRowException tooFew() {
    return new MalformedRowException("a page has fewer values than its header says");
  }

  /** Takes a varint that has no zigzag. */
  static long takeUnsigned(ByteSlice in) {
    if (in.isEmpty()) {
      throw tooFew();
    }
    long zigzag = in.takeLong();
    return (zigzag << 1) ^ (zigzag >> 63);
  }

  private void nextRun() {
    long header = takeUnsigned(in);
    long run = header >>> 1 & Integer.MAX_VALUE;
    isPacked = (header & 1) != 0;
    if (isPacked) {
      leftInRun = GROUP * run;
      bit = 8L * in.from;
      in.from = (int) Math.min(in.to, in.from + run * width);
    } else {
      leftInRun = run;
      repeated = (int) in.takeLittleEndian((width + 7) / 8);
      if (in.from > in.to) {
        throw tooFew();
      }
    }
  }

  /** Passes over the next numbers if they are one run of this value. */
  boolean skipRun(int value, int count) {
    if (leftInRun == 0) {
      nextRun();
    }
    boolean isRun = !isPacked && repeated == value && leftInRun >= count;
    leftInRun -= isRun ? count : 0;
    return isRun;
  }

  void read(int[] into, int count) {
    for (int at = 0; at < count; ) {
      if (leftInRun == 0) {
        nextRun();
      }
      int end = (int) Math.min(count, at + leftInRun);
      if (isPacked) {
        long next = bit + (long) (end - at) * width;
        if (next > 8L * in.to) {
          throw tooFew();
        }
        if (width < GROUP) {
          unpackNarrow(in.array, bit, width, into, at, end);
        } else {
          unpack(in.array, bit, width, into, at, end);
        }
        bit = next;
      } else {
        Arrays.fill(into, at, end, repeated);
      }
      leftInRun -= end - at;
      at = end;
    }
  }

  private static void unpack(byte[] bytes, long bit, int width, int[] into, int from, int to) {
    long mask = (1L << width) - 1;
    for (int i = from; i < to; i++, bit += width) {
      into[i] = (int) (PackedBytes.get(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
    }
  }

  /** One word holds a whole group. */
  private static void unpackNarrow(
      byte[] bytes, long bit, int width, int[] into, int from, int to) {
    int mask = (1 << width) - 1;
    int at = from;
    for (; at <= to - GROUP; at += GROUP, bit += (long) GROUP * width) {
      long word = PackedBytes.get(bytes, (int) (bit >>> 3)) >>> (bit & 7);
      for (int i = 0; i < GROUP; i++) {
        into[at + i] = (int) word & mask;
        word >>>= width;
      }
    }
    unpack(bytes, bit, width, into, at, to);
  }
}
