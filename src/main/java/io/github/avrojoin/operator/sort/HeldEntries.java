package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Entries in memory, to be sorted. Each has two longs: the first bytes of its key, which decide
 * most comparisons, and its place in a page.
 */
final class HeldEntries {
  /** Its two longs, with room to grow and to merge. */
  private static final int OVERHEAD_PER_ENTRY = 40;

  private static final int MOST_LENGTH_BYTES = 10;
  private static final int SHORT_RUN = 12;
  private final int pageBytes;
  private final List<byte[]> pages = new ArrayList<>();
  private final PageCursor a = new PageCursor();
  private final PageCursor b = new PageCursor();
  private ByteBuilder page = new ByteBuilder(0);
  private long[] entries = new long[32];
  private int end;
  private long heapBytes;

  HeldEntries(int pageBytes) {
    this.pageBytes = pageBytes;
  }

  void add(ByteSlice key, ByteSlice row) {
    int size = key.length() + row.length() + 2 * MOST_LENGTH_BYTES;
    if (page.array().length - page.length() < size) {
      page = new ByteBuilder(Math.max(size, pageBytes));
      pages.add(page.array());
    }
    if (end == entries.length) {
      entries = Arrays.copyOf(entries, end / 4 * 6);
    }
    entries[end++] = KeyBytes.head(key) ^ Long.MIN_VALUE;
    entries[end++] = (long) (pages.size() - 1) << 32 | page.length();
    PageCursor.append(key, row, page);
    heapBytes += size + OVERHEAD_PER_ENTRY;
  }

  long heapBytes() {
    return heapBytes;
  }

  /** Hands over all entries in order, those of one key as they came, and starts afresh. */
  void drainTo(KeyedSink sink) throws IOException {
    sort(Arrays.copyOf(entries, end), entries, 0, end);
    for (int at = 0; at < end; at += 2) {
      sink.accept(read(a, entries[at + 1]).key, a.row);
    }
    pages.clear();
    pages.add(page.array());
    page.clear();
    end = 0;
    heapBytes = 0;
  }

  /** A merge sort into {@code to}. Both arrays start with the same entries in this range. */
  private void sort(long[] from, long[] to, int low, int high) {
    if (high - low <= 2 * SHORT_RUN) {
      insertEach(to, low, high);
      return;
    }
    int middle = (low + high) >>> 2 << 1;
    sort(to, from, low, middle);
    sort(to, from, middle, high);
    if (!isBefore(from[middle], from[middle + 1], from[middle - 2], from[middle - 1])) {
      System.arraycopy(from, low, to, low, high - low);
      return;
    }
    for (int at = low, left = low, right = middle; at < high; at += 2) {
      boolean takesRight =
          left == middle
              || (right < high
                  && isBefore(from[right], from[right + 1], from[left], from[left + 1]));
      int next = takesRight ? right : left;
      to[at] = from[next];
      to[at + 1] = from[next + 1];
      right += takesRight ? 2 : 0;
      left += takesRight ? 0 : 2;
    }
  }

  private void insertEach(long[] run, int low, int high) {
    for (int next = low + 2; next < high; next += 2) {
      long head = run[next];
      long place = run[next + 1];
      int at = next;
      for (; at > low && isBefore(head, place, run[at - 2], run[at - 1]); at -= 2) {
        run[at] = run[at - 2];
        run[at + 1] = run[at - 1];
      }
      run[at] = head;
      run[at + 1] = place;
    }
  }

  private boolean isBefore(long head, long place, long otherHead, long otherPlace) {
    return head != otherHead
        ? head < otherHead
        : read(a, place).key.compareWith(read(b, otherPlace).key) < 0;
  }

  private PageCursor read(PageCursor cursor, long place) {
    return cursor.at(pages.get((int) (place >>> 32)), (int) place);
  }
}
