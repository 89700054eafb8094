package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/** Puts each row of some output together from the ranges of several vectors of bytes. */
public final class Pieces {
  private byte[][] arrays = new byte[8][];
  private int[][] starts = new int[8][];
  private int[][] ends = new int[8][];
  private int count;
  private long bytes;
  private int rows;

  public void reset(int rows) {
    this.rows = rows;
    count = 0;
    bytes = 0;
  }

  public void add(Flat piece) {
    if (count == arrays.length) {
      arrays = Arrays.copyOf(arrays, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    arrays[count] = piece.bytes;
    starts[count] = piece.starts;
    ends[count++] = piece.ends;
    bytes += bytesOf(piece);
  }

  /** The size of all the ranges of a vector. */
  public static long bytesOf(Flat piece) {
    int[] starts = piece.starts;
    int[] ends = piece.ends;
    long sum = 0;
    for (int row = 0, rows = piece.size(); row < rows; row++) {
      sum += ends[row] - starts[row];
    }
    return sum;
  }

  /**
   * Fills a vector with the whole rows, which lie one after another from the start of its bytes.
   */
  public Flat concatenate(Flat into) {
    byte[] to = into.reset(rows, false).ownBytes(Math.toIntExact(bytes));
    int at = 0;
    for (int row = 0; row < rows; row++) {
      into.starts[row] = at;
      for (int piece = 0; piece < count; piece++) {
        int from = starts[piece][row];
        at = copy(arrays[piece], from, ends[piece][row] - from, to, at);
      }
      into.ends[row] = at;
    }
    return into;
  }

  /**
   * Copies between arrays that have {@link Flat#SPARE_BYTES}, which it may overwrite, and gives the
   * end of the copy.
   */
  public static int copy(byte[] from, int start, int length, byte[] to, int at) {
    if (length <= Flat.SPARE_BYTES) {
      PackedBytes.set(to, at, PackedBytes.get(from, start));
      PackedBytes.set(to, at + Long.BYTES, PackedBytes.get(from, start + Long.BYTES));
    } else {
      System.arraycopy(from, start, to, at, length);
    }
    return at + length;
  }
}
