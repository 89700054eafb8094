package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How many probe rows found each row of an index. A count is one byte and its carries, so that
 * those of a million rows stay in the processor's cache.
 */
public final class Hits {
  private static final int BLOCK_ROWS = 1024;
  private static final int BYTE_VALUES = 256;

  private final byte[] low;

  /** For each block of rows, what its counts have above their lowest byte. */
  private final long[] @Nullable [] carries;

  Hits(int rows) {
    low = new byte[rows];
    carries = new long[rows / BLOCK_ROWS + 1][];
  }

  public int size() {
    return low.length;
  }

  void count(int row) {
    if (++low[row] == 0) {
      carry(row, BYTE_VALUES);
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

  /** Writes the blocks that have a hit, among rows that start at a block. */
  public void writeTo(int fromRow, int toRow, ByteBuilder out) {
    byte[] none = new byte[BLOCK_ROWS];
    for (int from = fromRow; from < toRow; from += BLOCK_ROWS) {
      int to = Math.min(toRow, from + BLOCK_ROWS);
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
    byte[] more = counts.array;
    for (int row = first, at = counts.from; at < counts.to; row++, at++) {
      int sum = (low[row] & 0xFF) + (more[at] & 0xFF);
      low[row] = (byte) sum;
      if (sum >= BYTE_VALUES) {
        carry(row, BYTE_VALUES);
      }
    }
  }
}
