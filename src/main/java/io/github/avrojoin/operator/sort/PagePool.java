package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the pages of one index after another in the same arrays. Left to the collector they would
 * fill the heap first, and the first touch of memory is slow.
 */
public final class PagePool {
  private static final int MOST_PAGE_BYTES = 1 << 20;

  /** A page ends with the entry that takes it past its size. */
  private static final int LEEWAY = 4 << 10;

  private final int pageBytes;
  private final ByteBuilder room = new ByteBuilder();
  private final List<byte[]> arrays = new ArrayList<>();
  private int used;

  /** For indexes of up to this size. */
  public PagePool(long budget) {
    pageBytes = pageBytes(budget);
  }

  /**
   * A probe reads the length of each array that it touches, so an index is quicker over few large
   * pages.
   */
  public static int pageBytes(long budget) {
    return (int) Math.max(1, Math.min(MOST_PAGE_BYTES, budget / 64));
  }

  /** The writer before it must have been closed. */
  public PageWriter writer(PageSink out) {
    return new PageWriter(out, pageBytes, room);
  }

  /** A copy, valid until {@link #reuse}. */
  public Page keep(Page page) {
    ByteSlice entries = page.entries();
    int size = pageBytes + Math.min(pageBytes, LEEWAY);
    if (entries.length() + Flat.SPARE_BYTES > size) {
      return page.copy();
    }
    if (used == arrays.size()) {
      arrays.add(new byte[size]);
    }
    byte[] array = arrays.get(used++);
    System.arraycopy(entries.array, entries.from, array, 0, entries.length());
    return new Page(new ByteSlice().set(array, 0, entries.length()), page.rows());
  }

  public void reuse() {
    used = 0;
  }
}
