package io.github.avrojoin.match;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.sort.PageCursor;
import java.util.List;

/**
 * The rows of one side in memory, numbered in the order of their pages, with a way to find a key's
 * partners. Immutable, so tasks can share it.
 */
public abstract class RowIndex {
  /** An address, a link, a hit count, and up to three slots. */
  private static final int OVERHEAD_PER_ROW = 44;

  private static final int CACHE_LINE = 64;

  private final byte[][] pages;
  private final long[] addresses;

  RowIndex(List<ByteSlice> spans) {
    pages = spans.stream().map(page -> page.array).toArray(byte[][]::new);
    addresses = new long[spans.stream().mapToInt(PageCursor::count).reduce(0, Math::addExact)];
    PageCursor entries = new PageCursor();
    int row = 0;
    for (int page = 0; page < pages.length; page++) {
      entries.over(spans.get(page));
      for (int offset = entries.offset(); entries.next(); offset = entries.offset()) {
        addresses[row++] = (long) page << 32 | offset;
      }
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
        + page[Math.min(last, at + CACHE_LINE)]
        + page[Math.min(last, at + 2 * CACHE_LINE)];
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
