package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How many probe rows found each row of an index. A count is one byte and its carries, so that
 * those of a million rows stay in the processor's cache.
 */
public final class Hits {
  private static final int BLOCK_ROWS = 1024;
  private static final int BYTE_VALUES = 256;
  private static final int MOST_WAITING = 1 << 18;

  private final int size;

  /** Whole words, so that counts are added eight at a step. */
  private final byte[] low;

  /** For each block of rows, what its counts have above their lowest byte. */
  private final long[] @Nullable [] carries;

  /**
   * Rows that are yet to be counted. Many at once meet each count in the cache, from which the rest
   * of a probe would have driven it.
   */
  private int[] waiting = {};

  private int waitingCount;

  Hits(int rows) {
    size = rows;
    low = new byte[(rows + Long.BYTES - 1) & -Long.BYTES];
    carries = new long[rows / BLOCK_ROWS + 1][];
  }

  public int size() {
    return size;
  }

  void count(int row) {
    if (++low[row] == 0) {
      carry(row, BYTE_VALUES);
    }
  }

  /** Counts each of some rows, but the negative ones. */
  void countAll(int[] rows, int count) {
    if (count > waiting.length - waitingCount) {
      settle();
      if (waiting.length < count) {
        waiting = new int[Math.max(count, Math.min(MOST_WAITING, size / 4))];
      }
    }
    System.arraycopy(rows, 0, waiting, waitingCount, count);
    waitingCount += count;
  }

  /** Takes in the rows that wait. */
  void settle() {
    for (int from = 0; from < waitingCount; from += BLOCK_ROWS) {
      count(waiting, from, Math.min(waitingCount, from + BLOCK_ROWS));
    }
    waitingCount = 0;
  }

  private void count(int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      if (rows[i] >= 0) {
        count(rows[i]);
      }
    }
  }

  private void carry(int row, long count) {
    long[] block = carries[row / BLOCK_ROWS];
    if (block == null) {
      block = new long[BLOCK_ROWS];
      carries[row / BLOCK_ROWS] = block;
    }
    block[row % BLOCK_ROWS] += count;
  }

  long of(int row) {
    long[] block = carries[row / BLOCK_ROWS];
    return (low[row] & 0xFF) + (block == null ? 0 : block[row % BLOCK_ROWS]);
  }

  /** Writes the blocks that have a hit, among rows that start at a block and end with one. */
  public void writeTo(int fromRow, int toRow, ByteBuilder out) {
    byte[] none = new byte[BLOCK_ROWS];
    for (int from = fromRow; from < toRow; from += BLOCK_ROWS) {
      int to = Math.min(low.length, from + BLOCK_ROWS);
      long[] block = carries[from / BLOCK_ROWS];
      if (block != null || !Arrays.equals(low, from, to, none, 0, to - from)) {
        out.addLong(from);
        new ByteSlice().set(low, from, to).copySizedTo(out);
        out.addLong(block == null ? 0 : to - from);
        for (int row = 0; block != null && row < to - from; row++) {
          out.addLong(block[row]);
        }
      }
    }
  }

  /** Adds what another task has written of its hits in the same index. */
  public void add(ByteSlice written) {
    ByteSlice bytes = new ByteSlice();
    while (!written.isEmpty()) {
      int first = written.takeInt();
      addLow(first, written.takeSized(bytes));
      for (int row = first, end = first + written.takeInt(); row < end; row++) {
        carry(row, written.takeLong());
      }
    }
  }

  private void addLow(int first, ByteSlice counts) {
    for (int row = first, at = counts.from; at < counts.to; row += Long.BYTES, at += Long.BYTES) {
      long a = PackedBytes.get(low, row);
      long b = PackedBytes.get(counts.array, at);
      long sum =
          ((a & ~PackedBytes.HIGH_BITS) + (b & ~PackedBytes.HIGH_BITS))
              ^ ((a ^ b) & PackedBytes.HIGH_BITS);
      PackedBytes.set(low, row, sum);
      for (long carried = ((a & b) | ((a | b) & ~sum)) & PackedBytes.HIGH_BITS;
          carried != 0;
          carried &= carried - 1) {
        carry(row + Long.numberOfTrailingZeros(carried) / Byte.SIZE, BYTE_VALUES);
      }
    }
  }
}
