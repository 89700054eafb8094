package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The rows of one side in memory, numbered in the order of their pages, with a way to find a key's
 * partners. Immutable, so tasks can share it. The array of each page has {@link Flat#SPARE_BYTES}.
 */
public abstract class RowIndex {
  /** An address, a link, a hash, a hit count for each task, and up to three slots. */
  private static final int OVERHEAD_PER_ROW = 44;

  final byte[][] pages;

  /** For each row its page, and then its offset there. */
  final long[] addresses;

  /** The size of a usual entry. */
  final int entryBytes;

  /** The number of each page's first row, and then that of all rows. */
  final int[] firstRows;

  private final int longestPage;

  RowIndex(List<Page> held) {
    pages = new byte[held.size()][];
    firstRows = new int[pages.length + 1];
    long bytes = 0;
    int longest = 0;
    for (int page = 0; page < pages.length; page++) {
      ByteSlice entries = held.get(page).entries();
      pages[page] = entries.array;
      firstRows[page + 1] = Math.addExact(firstRows[page], held.get(page).rows());
      bytes += entries.length();
      longest = Math.max(longest, entries.length());
    }
    longestPage = longest;
    addresses = new long[firstRows[pages.length]];
    entryBytes = (int) (bytes / (addresses.length + 1));
    int parts = cores();
    inParallel(
        parts,
        part -> {
          for (int page = part; page < pages.length; page += parts) {
            address(held.get(page).entries(), page);
          }
        });
  }

  /** How many cores it is worth building on. */
  final int cores() {
    return addresses.length < 1 << 16
        ? 1
        : Integer.highestOneBit(Runtime.getRuntime().availableProcessors());
  }

  static void inParallel(int parts, IntConsumer work) {
    if (parts == 1) {
      work.accept(0);
    } else {
      IntStream.range(0, parts).parallel().forEach(work);
    }
  }

  private void address(ByteSlice entries, int page) {
    PageCursor cursor = new PageCursor().over(entries);
    Flat keys = new Flat();
    Flat payloads = new Flat();
    for (int row = firstRows[page], count; row < firstRows[page + 1]; row += count) {
      count = Math.min(Batch.MOST_ROWS, firstRows[page + 1] - row);
      addresses[row] = (long) page << 32 | cursor.offset();
      cursor.take(count, keys, payloads);
      addressAfter(payloads.ends, count - 1, page, row + 1);
    }
  }

  /** Each entry starts where the payload before it ends. */
  private void addressAfter(int[] ends, int count, long page, int firstRow) {
    for (int i = 0; i < count; i++) {
      addresses[firstRow + i] = page << 32 | ends[i];
    }
  }

  public static RowIndex of(JoinSpec spec, List<Page> pages) {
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

  /** Finds the first partner of each key. */
  void find(Keys keys, Lookup lookup) {
    ByteSlice key = new ByteSlice();
    for (int i = 0; i < keys.size(); i++) {
      lookup.found[i] = keys.canMatch(i) ? find(keys.key(i, key), lookup.cursor) : -1;
      lookup.addresses[i] = addressOf(lookup.found[i]);
    }
  }

  /** Where a row lies, or -1 for none. */
  final long addressOf(int row) {
    return row < 0 ? -1 : addresses[row];
  }

  /** The first row after those of this one's page. */
  final int endOfPage(int row) {
    return firstRows[(int) (addresses[row] >>> 32) + 1];
  }

  /** Points two vectors at the keys and payloads of neighbouring rows of one page. */
  final void take(int firstRow, int count, Flat keys, Flat payloads) {
    byte[] page = pages[(int) (addresses[firstRow] >>> 32)];
    new PageCursor()
        .over(new ByteSlice().set(page, (int) addresses[firstRow], page.length))
        .take(count, keys, payloads);
  }

  /**
   * Finds where the payloads at some addresses start and end. A negative address has an empty one.
   */
  final void locate(long[] entries, int count, int[] starts, int[] ends) {
    ByteSlice entry = new ByteSlice();
    for (int i = 0; i < count; i++) {
      starts[i] = 0;
      ends[i] = 0;
      if (entries[i] >= 0) {
        byte[] page = pages[(int) (entries[i] >>> 32)];
        entry.set(page, (int) entries[i], page.length).skipSized();
        int length = entry.takeInt();
        starts[i] = entry.from;
        ends[i] = entry.from + length;
      }
    }
  }

  /**
   * Copies located payloads side by side, until they fill a batch. One that follows itself is
   * copied once.
   *
   * @param picks gets the place of each among the payloads
   * @return the first that it has left for the next batch
   */
  final int gather(
      long[] entries, int[] starts, int[] ends, int from, int to, Flat payloads, Selection picks) {
    byte[] copies =
        payloads
            .reset(to - from, false)
            .ownBytes(
                (int) Math.min(Batch.MOST_BYTES, (long) (to - from) * longestPage) + longestPage);
    int[] places = picks.reset(to - from);
    int count = 0;
    int end = 0;
    long previous = -1;
    boolean hasAbsent = false;
    int next = from;
    for (int picked = 0; next < to && picked <= Batch.MOST_BYTES; next++) {
      long entry = entries[next];
      int length = ends[next] - starts[next];
      if (entry >= 0 && entry != previous) {
        payloads.starts[count] = end;
        end = Pieces.copy(pages[(int) (entry >>> 32)], starts[next], length, copies, end);
        payloads.ends[count++] = end;
        previous = entry;
      }
      hasAbsent |= entry < 0;
      picked += length;
      places[next - from] = entry < 0 ? Selection.ABSENT : count - 1;
    }
    payloads.truncate(count);
    picks.setSize(next - from, hasAbsent);
    return next;
  }

  /** The first of the key's partners, or -1. */
  abstract int find(ByteSlice key, PageCursor cursor);

  /**
   * Where a key's partners differ in their own keys: the one after this, as {@link #find} gives it.
   */
  int findAnother(int found, Keys keys, int key, PageCursor cursor) {
    return -1;
  }

  /** The next row that has the same partners, or -1. */
  abstract int next(int row);

  /** Whether {@link #find} can give this row. */
  abstract boolean isFirst(int row);

  /** Whether a key that has found this row may have other partners. */
  boolean mayHaveMore(int found) {
    return next(found) >= 0;
  }
}
