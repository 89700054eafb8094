package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of one side in memory, numbered in the order of their pages, with a way to find a key's
 * partners. Immutable, so tasks can share it.
 */
public abstract class RowIndex {
  /** An address, a link, a hash or a hit count, and up to three slots. */
  private static final int OVERHEAD_PER_ROW = 44;

  private static final int CACHE_LINE = 64;

  private final byte[][] pages;
  private final long[] addresses;

  /** The size of a usual entry, as far as it is worth fetching ahead. */
  private final int reach;

  RowIndex(List<ByteSlice> spans) {
    pages = spans.stream().map(page -> page.array).toArray(byte[][]::new);
    int[] ends = spans.parallelStream().mapToInt(PageCursor::count).toArray();
    Arrays.parallelPrefix(ends, Math::addExact);
    addresses = new long[ends.length == 0 ? 0 : ends[ends.length - 1]];
    IntStream.range(0, pages.length)
        .parallel()
        .forEach(page -> address(spans.get(page), page, page == 0 ? 0 : ends[page - 1]));
    reach =
        (int)
            Math.min(
                2 * CACHE_LINE,
                spans.stream().mapToLong(ByteSlice::length).sum() / (addresses.length + 1));
  }

  private void address(ByteSlice span, int page, int firstRow) {
    PageCursor entries = new PageCursor().over(span);
    for (int row = firstRow, offset = entries.offset(); entries.next(); offset = entries.offset()) {
      addresses[row++] = (long) page << 32 | offset;
    }
  }

  public static RowIndex of(JoinSpec spec, List<ByteSlice> pages) {
    return spec.condition().index(spec, pages);
  }

  public static long heapBytes(long entryBytes, long rows) {
    return entryBytes + rows * OVERHEAD_PER_ROW;
  }

  final int size() {
    return addresses.length;
  }

  final PageCursor read(int row, PageCursor cursor) {
    return cursor.at(pages[(int) (addresses[row] >>> 32)], (int) addresses[row]);
  }

  /** Brings what {@link #guess} will read into the processor's cache, as {@link #touch} does. */
  long touchSlot(long hash) {
    return 0;
  }

  /**
   * The row that a key of this hash will probably find, or -1. It is told without reading any row.
   */
  int guess(long hash) {
    return -1;
  }

  /**
   * Brings a row into the processor's cache. The number only keeps the compiler from dropping the
   * reads.
   */
  int touch(int row) {
    byte[] page = pages[(int) (addresses[row] >>> 32)];
    int at = (int) addresses[row];
    int last = page.length - 1;
    return next(row)
        + page[at]
        + page[Math.min(last, at + reach / 2)]
        + page[Math.min(last, at + reach)];
  }

  /** The first of the key's partners, with the cursor on it; or -1. */
  abstract int find(ByteSlice key, long hash, PageCursor cursor);

  /**
   * Where a key's partners differ in their own keys: the one after this, as {@link #find} gives it.
   */
  int findAnother(int found, ByteSlice key, PageCursor cursor) {
    return -1;
  }

  /** The next row that has the same partners, or -1. */
  abstract int next(int row);

  /** Whether {@link #find} can give this row. */
  abstract boolean isFirst(int row);
}
