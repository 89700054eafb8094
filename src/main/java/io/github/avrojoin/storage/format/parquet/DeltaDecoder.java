package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;

/**
 * Reads numbers that are stored as packed differences, some at a time. After the last, its input
 * stands behind them.
 */
final class DeltaDecoder {
  private static final int MOST_BLOCK_VALUES = 1 << 26;
  private final ByteSlice in;
  private final int miniblocks;
  private final int miniblockValues;
  private long left;
  private long last;
  private boolean gaveFirst;
  private long leastDelta;
  private int nextWidth;
  private int widthsEnd;
  private int width;
  private long bit;
  private int leftInMiniblock;

  /** The array of {@code in} has {@link Flat#SPARE_BYTES}. */
  DeltaDecoder(ByteSlice in) {
    this.in = in;
    long blockValues = HybridDecoder.takeUnsigned(in);
    long parts = HybridDecoder.takeUnsigned(in);
    if (parts <= 0
        || blockValues < parts
        || blockValues > MOST_BLOCK_VALUES
        || blockValues % (Byte.SIZE * parts) != 0) {
      throw new MalformedRowException("a page has blocks of an impossible size");
    }
    miniblocks = (int) parts;
    miniblockValues = (int) (blockValues / parts);
    left = HybridDecoder.takeUnsigned(in);
    last = in.takeLong();
  }

  /** Takes a whole list of lengths, of which a page has so many at most. */
  static int[] lengths(ByteSlice in, int most) {
    DeltaDecoder deltas = new DeltaDecoder(in);
    if (deltas.left < 0 || deltas.left > most) {
      throw new MalformedRowException("a page claims " + deltas.left + " values");
    }
    int[] lengths = new int[(int) deltas.left];
    long[] some = new long[Math.min(lengths.length, 1024)];
    for (int at = 0; at < lengths.length; at += some.length) {
      int count = Math.min(some.length, lengths.length - at);
      deltas.read(some, count);
      for (int i = 0; i < count; i++) {
        lengths[at + i] = (int) some[i];
        if (lengths[at + i] < 0) {
          throw new MalformedRowException("a value runs past the end of its page");
        }
      }
    }
    return lengths;
  }

  /** Reads at least one. */
  void read(long[] into, int count) {
    if (count > left) {
      throw HybridDecoder.tooFew();
    }
    left -= count;
    int at = 0;
    if (!gaveFirst) {
      into[at++] = last;
      gaveFirst = true;
    }
    while (at < count) {
      if (leftInMiniblock == 0) {
        nextMiniblock();
      }
      int end = Math.min(count, at + leftInMiniblock);
      long next = bit + (long) (end - at) * width;
      if (next > 8L * in.to) {
        throw HybridDecoder.tooFew();
      }
      if (width <= Long.SIZE - Byte.SIZE) {
        unpack(into, at, end);
      } else {
        unpackWide(into, at, end);
      }
      last = into[end - 1];
      bit = next;
      leftInMiniblock -= end - at;
      at = end;
    }
  }

  private void nextMiniblock() {
    if (nextWidth == widthsEnd) {
      leastDelta = in.takeLong();
      if (in.length() < miniblocks) {
        throw HybridDecoder.tooFew();
      }
      nextWidth = in.from;
      in.from += miniblocks;
      widthsEnd = in.from;
    }
    width = in.array[nextWidth++] & 0xFF;
    if (width > Long.SIZE) {
      throw new MalformedRowException("a page has numbers of " + width + " bits");
    }
    bit = 8L * in.from;
    in.from = (int) Math.min(in.to, in.from + (long) miniblockValues / Byte.SIZE * width);
    leftInMiniblock = miniblockValues;
  }

  private void unpack(long[] into, int from, int to) {
    byte[] bytes = in.array;
    int step = width;
    long mask = (1L << step) - 1;
    long least = leastDelta;
    long value = last;
    long at = bit;
    for (int i = from; i < to; i++, at += step) {
      value += least + (PackedBytes.get(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
      into[i] = value;
    }
  }

  /** A difference may reach into a ninth byte. */
  private void unpackWide(long[] into, int from, int to) {
    byte[] bytes = in.array;
    long mask = -1L >>> (Long.SIZE - width);
    long value = last;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      int first = (int) (at >>> 3);
      long low = PackedBytes.get(bytes, first) >>> (at & 7);
      long high = (bytes[first + Long.BYTES] & 0xFFL) << 1 << (Long.SIZE - 1 - (at & 7));
      value += leastDelta + ((low | high) & mask);
      into[i] = value;
    }
  }
}
