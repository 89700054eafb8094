package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The rows of one side in memory, with a way to find a key's partners. Rows are numbered in the
 * order of their pages until they are {@link #regroup regrouped}. It does not change once it is
 * built, so tasks can share it. The array of each page has {@link Flat#SPARE_BYTES}.
 */
public abstract class RowIndex {
  /**
   * An address, a hash, a hit count for each task, and up to three slots; or what regrouping needs.
   */
  private static final int OVERHEAD_PER_ROW = 44;

  private static final int CACHE_LINE = 64;

  final byte[][] pages;

  /** The number of each page's first row, and then that of all rows. */
  final int[] firstRows;

  /** For each row its page, and then its offset there. */
  long[] addresses;

  private final List<Page> held;

  /** How far past its start a usual entry is read, by a copy that moves whole words. */
  private final int reach;

  private final int longestPage;

  /**
   * The first row of each group, and then the number of rows. Empty while each row is the group of
   * its own number.
   */
  private int[] groupStarts = {};

  /** Whether a row is in the group of the row before it. */
  private boolean[] followers = {};

  /** Takes the keys of neighbouring rows. */
  @FunctionalInterface
  interface KeyVisitor {
    void visit(int firstRow, Flat keys);
  }

  /** A subclass must {@link #walk} before anything else. */
  RowIndex(List<Page> held) {
    this.held = List.copyOf(held);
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
    reach = (int) Math.min(2 * CACHE_LINE, bytes / (addresses.length + 1) + Flat.SPARE_BYTES - 4);
  }

  public static RowIndex of(JoinSpec spec, List<Page> pages) {
    return spec.condition().index(spec, pages);
  }

  public static long heapBytes(long entryBytes, long rows) {
    return entryBytes + rows * OVERHEAD_PER_ROW;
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

  /** Finds the address of each row and shows its key, on several cores at once. */
  final void walk(KeyVisitor visitor) {
    int parts = cores();
    inParallel(
        parts,
        part -> {
          Flat keys = new Flat();
          for (int page = part; page < pages.length; page += parts) {
            int at = held.get(page).entries().from;
            for (int row = firstRows[page]; row < firstRows[page + 1]; row += keys.size()) {
              keys.reset(Math.min(Batch.MOST_ROWS, firstRows[page + 1] - row), false);
              at = walk(page, at, row, keys);
              visitor.visit(row, keys);
            }
          }
        });
  }

  private int walk(int page, int at, int firstRow, Flat keys) {
    byte[] bytes = pages[page];
    long[] places = addresses;
    int[] starts = keys.starts;
    int[] ends = keys.ends;
    keys.bytes = bytes;
    for (int i = 0, count = keys.size(); i < count; i++) {
      places[firstRow + i] = (long) page << 32 | at;
      long key = PackedBytes.sized(bytes, at);
      starts[i] = (int) (key >>> 32);
      ends[i] = (int) key;
      at = (int) PackedBytes.sized(bytes, (int) key);
    }
    return at;
  }

  /**
   * Numbers the rows anew, group after group, so that the partners of a key are neighbours. Within
   * a group they keep their order.
   *
   * @param groups that of each row, which is below {@code count}
   */
  final void regroup(int[] groups, int count) {
    int[] starts = new int[count + 1];
    for (int group : groups) {
      starts[group]++;
    }
    for (int group = 0; group < count; group++) {
      starts[group + 1] += starts[group];
    }
    long[] regrouped = new long[size()];
    for (int row = size() - 1; row >= 0; row--) {
      regrouped[--starts[groups[row]]] = addresses[row];
    }
    addresses = regrouped;
    groupStarts = starts;
    boolean[] follows = new boolean[size() + 1];
    Arrays.fill(follows, true);
    for (int start : starts) {
      follows[start] = false;
    }
    followers = follows;
  }

  /** Numbers the rows anew, each with a number of its own. */
  final void reorder(int[] numbers) {
    long[] reordered = new long[size()];
    for (int row = 0; row < numbers.length; row++) {
      reordered[numbers[row]] = addresses[row];
    }
    addresses = reordered;
  }

  final boolean isRegrouped() {
    return groupStarts.length > 0;
  }

  /** Turns the groups that a lookup has found into their first rows, and counts their rows. */
  final void findRows(Lookup lookup, int count) {
    int[] starts = groupStarts;
    int[] found = lookup.found;
    int[] partners = lookup.partners;
    for (int i = 0; i < count; i++) {
      int none = found[i] >> 31;
      int group = found[i] & ~none;
      found[i] = starts[group] | none;
      partners[i] = starts[group + 1] - starts[group];
    }
  }

  final int size() {
    return addresses.length;
  }

  final PageCursor read(int row, PageCursor cursor) {
    return cursor.at(pages[(int) (addresses[row] >>> 32)], (int) addresses[row]);
  }

  /**
   * Finds the addresses of the rows of some pairs, or -1 where a pair has none, and brings those
   * rows into the processor's cache.
   *
   * @param keys the place in the lookup of each pair's key
   */
  void fetch(Lookup lookup, int[] keys, int[] rows, int count, long[] entries) {
    long[] places = addresses;
    if (places.length == 0) {
      Arrays.fill(entries, 0, count, -1);
      return;
    }
    for (int i = 0; i < count; i++) {
      int none = rows[i] >> 31;
      entries[i] = places[rows[i] & ~none] | none;
    }
    lookup.touched = touch(entries, count);
  }

  /** Reads some bytes of each entry, in a loop so short that its waits for memory overlap. */
  final int touch(long[] entries, int count) {
    byte[][] all = pages;
    int far = reach;
    int sum = 0;
    for (int i = 0; i < count; i++) {
      long entry = entries[i] & ~(entries[i] >> 63);
      byte[] page = all[(int) (entry >>> 32)];
      int last = Math.min(page.length - 1, (int) entry + far);
      sum += page[(int) entry] + page[((int) entry + last) >>> 1] + page[last];
    }
    return sum;
  }

  /** Copies the keys at some addresses into a vector. */
  final Flat keysAt(long[] entries, int count, Flat keys) {
    ByteBuilder out = keys.reset(count, false).start(0);
    for (int i = 0; i < count; i++) {
      byte[] page = pages[(int) (entries[i] >>> 32)];
      long key = PackedBytes.sized(page, (int) entries[i]);
      keys.starts[i] = out.length();
      out.add(page, (int) (key >>> 32), (int) key);
      keys.ends[i] = out.length();
    }
    keys.end(count - 1);
    return keys;
  }

  /**
   * Copies the payloads at some addresses side by side, until they fill a batch. One that follows
   * itself is copied once.
   *
   * @param picks gets the place of each among the payloads
   * @return the first that it has left for the next batch
   */
  final int gather(long[] entries, int from, int to, Flat payloads, Selection picks) {
    byte[] copies =
        payloads
            .reset(to - from, false)
            .ownBytes(
                (int) Math.min(Batch.MOST_BYTES, (long) (to - from) * longestPage) + longestPage);
    byte[][] all = pages;
    int[] starts = payloads.starts;
    int[] ends = payloads.ends;
    int[] places = picks.reset(to - from);
    int count = 0;
    int end = 0;
    int length = 0;
    long previous = -1;
    long signs = 0;
    int next = from;
    for (int picked = 0; next < to && picked <= Batch.MOST_BYTES; next++, picked += length) {
      long entry = entries[next];
      if (entry >= 0 && entry != previous) {
        byte[] page = all[(int) (entry >>> 32)];
        long payload = PackedBytes.sized(page, (int) PackedBytes.sized(page, (int) entry));
        length = (int) payload - (int) (payload >>> 32);
        starts[count] = end;
        end = Pieces.copy(page, (int) (payload >>> 32), length, copies, end);
        ends[count++] = end;
        previous = entry;
      }
      signs |= entry;
      places[next - from] = (count - 1) | (int) (entry >> 63);
    }
    payloads.truncate(count);
    picks.setSize(next - from, signs < 0);
    return next;
  }

  /** The next row that has the same partners, or -1. */
  final int next(int row) {
    return isRegrouped() && followers[row + 1] ? row + 1 : -1;
  }

  /** Whether a row is the first of those that have the same partners. */
  final boolean isFirst(int row) {
    return !isRegrouped() || !followers[row];
  }
}
