package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.Arrays;
import java.util.List;

/**
 * A flat hash table with linear probing: no object for a row, so the garbage collector has nothing
 * to trace. A large one is divided into regions that no probe leaves, so that each core fills its
 * own. A large one also waits for memory at every step, so keys are taken in groups, in short loops
 * whose waits overlap.
 */
final class HashTable extends RowIndex {
  private static final int GROUP = 256;
  private static final int CACHE_LINE = 64;
  private static final int TOUCHED_FOLLOWERS = 4;

  /** So many that chance cannot fill one. */
  private static final int LEAST_REGION_SLOTS = 1 << 16;

  /**
   * The upper bits of a key's hash, so that another key is mostly told apart without touching its
   * row. Then, for its first row: the page, the offset there, and its place among that page's rows
   * plus one.
   */
  private final long[] slots;

  private final int placeBits;
  private final int offsetBits;
  private final long tagMask;
  private final int regionMask;

  /**
   * For each row the next of its key plus one, and whether it is such a one. Empty while every key
   * has one row.
   */
  private int[] links = {};

  private boolean[] followers = {};
  private volatile boolean hasLinks;

  HashTable(List<Page> pages) {
    super(pages);
    int mostRows = 0;
    int lastOffset = 0;
    for (int page = 0; page < pages.size(); page++) {
      int rows = firstRows[page + 1] - firstRows[page];
      mostRows = Math.max(mostRows, rows);
      lastOffset = Math.max(lastOffset, rows == 0 ? 0 : (int) addresses[firstRows[page + 1] - 1]);
    }
    placeBits = bitsOf(mostRows);
    offsetBits = bitsOf(lastOffset);
    // Entries start within the first MiB of their pages, which leaves bits for the tag in any
    // heap.
    tagMask = -1L << (bitsOf(pages.size()) + offsetBits + placeBits);
    slots = new long[Integer.highestOneBit(Math.max(2, Math.addExact(size(), size() / 3))) * 2];
    int regions = Math.max(1, Math.min(cores(), slots.length / LEAST_REGION_SLOTS));
    regionMask = slots.length / regions - 1;
    long[] hashes = new long[size()];
    inParallel(
        regions,
        part -> {
          int end = (int) (size() * (part + 1L) / regions);
          Flat keys = new Flat();
          Flat payloads = new Flat();
          long[] group = new long[GROUP];
          for (int from = (int) ((long) size() * part / regions), count;
              from < end;
              from += count) {
            count = Math.min(GROUP, Math.min(end, endOfPage(from)) - from);
            take(from, count, keys, payloads);
            Hashes.ofAll(keys.bytes, keys.starts, keys.ends, count, group);
            System.arraycopy(group, 0, hashes, from, count);
          }
        });
    inParallel(
        regions,
        region -> {
          Lookup room = new Lookup();
          room.makeRoom(GROUP);
          // Backwards, so that each key's rows end up linked in their own order.
          for (int to = size(); to > 0; to -= GROUP) {
            fill(region * (regionMask + 1), hashes, Math.max(0, to - GROUP), to, room);
          }
        });
  }

  private static int bitsOf(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  private long slotFor(int row, long hash) {
    int page = (int) (addresses[row] >>> 32);
    return (hash & tagMask)
        | ((long) page << offsetBits | (int) addresses[row]) << placeBits
        | (row - firstRows[page] + 1);
  }

  private int pageIn(long slot) {
    return (int) ((slot & ~tagMask) >>> (offsetBits + placeBits));
  }

  /** The row of a slot, or -1 for an empty one. */
  private int rowIn(long slot) {
    return firstRows[pageIn(slot)] + ((int) slot & ((1 << placeBits) - 1)) - 1;
  }

  /** The address of a slot's row. An empty slot gives the start of the first page. */
  private long addressIn(long slot) {
    return (long) pageIn(slot) << 32 | (slot >>> placeBits & ((1L << offsetBits) - 1));
  }

  /** Enters those of some rows that belong to the region which starts at this slot. */
  private void fill(int region, long[] hashes, int fromRow, int toRow, Lookup room) {
    int regionBits = (slots.length - 1) & ~regionMask;
    int[] rows = room.found;
    int count = 0;
    for (int row = toRow - 1; row >= fromRow; row--) {
      rows[count] = row;
      count += ((int) hashes[row] & regionBits) == region ? 1 : 0;
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[(int) hashes[rows[i]] & (slots.length - 1)];
    }
    room.touched = sum;
    for (int i = 0; i < count; i++) {
      long hash = hashes[rows[i]];
      int slot = slotOfTag(hash);
      if (slots[slot] != 0) {
        slot = link(rows[i], hash, room.cursor);
      }
      slots[slot] = slotFor(rows[i], hash);
    }
  }

  /** Puts a row before the others of its key, if there are any, and gives the key's slot. */
  private int link(int row, long hash, PageCursor cursor) {
    int slot = slotOf(new ByteSlice().set(read(row, cursor).key), hash, cursor);
    if (slots[slot] != 0) {
      if (!hasLinks) {
        makeLinks();
      }
      links[row] = rowIn(slots[slot]) + 1;
      followers[links[row] - 1] = true;
    }
    return slot;
  }

  private synchronized void makeLinks() {
    if (!hasLinks) {
      followers = new boolean[size()];
      links = new int[size()];
      hasLinks = true;
    }
  }

  private int after(int slot) {
    return (slot & ~regionMask) | ((slot + 1) & regionMask);
  }

  /** The first slot that is empty or has this hash's tag. */
  private int slotOfTag(long hash) {
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && ((slots[slot] ^ hash) & tagMask) != 0) {
      slot = after(slot);
    }
    return slot;
  }

  /** The key's slot, or the empty one where it belongs. */
  private int slotOf(ByteSlice key, long hash, PageCursor cursor) {
    for (int slot = (int) hash & (slots.length - 1); ; slot = after(slot)) {
      long held = slots[slot];
      if (held == 0
          || (((held ^ hash) & tagMask) == 0
              && read(rowIn(held), cursor).key.sameAs(key.array, key.from, key.to))) {
        return slot;
      }
    }
  }

  @Override
  void find(Keys keys, Lookup lookup) {
    int count = keys.size();
    if (size() == 0) {
      Arrays.fill(lookup.found, 0, count, -1);
      Arrays.fill(lookup.addresses, 0, count, -1);
      return;
    }
    long[] hashes = keys.hashes();
    loadSlots(hashes, count, lookup.loaded);
    probeOn(hashes, lookup, collisions(hashes, lookup, count));
    unpack(lookup, count);
    lookup.touched = touchEntries(lookup.addresses, count);
    verify(keys, lookup);
    if (links.length > 0) {
      touchFollowers(lookup, count);
    }
  }

  private void loadSlots(long[] hashes, int count, long[] loaded) {
    long[] table = slots;
    for (int i = 0; i < count; i++) {
      loaded[i] = table[(int) hashes[i] & (table.length - 1)];
    }
  }

  /**
   * Lists the keys whose first slot is another's, with no branch that the processor could guess
   * wrong.
   */
  private int collisions(long[] hashes, Lookup lookup, int count) {
    long[] loaded = lookup.loaded;
    int[] pending = lookup.pending;
    int listed = 0;
    for (int i = 0; i < count; i++) {
      long otherTag = (loaded[i] ^ hashes[i]) & tagMask;
      pending[listed] = i;
      listed += (int) (((otherTag | -otherTag) & (loaded[i] | -loaded[i])) >>> 63);
    }
    return listed;
  }

  private void probeOn(long[] hashes, Lookup lookup, int count) {
    for (int i = 0; i < count; i++) {
      int key = lookup.pending[i];
      lookup.loaded[key] = slots[slotOfTag(hashes[key])];
    }
  }

  /** Gives the row that each key probably has, without reading any row. */
  private void unpack(Lookup lookup, int count) {
    long[] loaded = lookup.loaded;
    for (int i = 0; i < count; i++) {
      lookup.found[i] = rowIn(loaded[i]);
      lookup.addresses[i] = addressIn(loaded[i]);
    }
  }

  /** Brings keys, and the payloads behind them, into the processor's cache. */
  private int touchEntries(long[] places, int count) {
    int reach = Math.min(CACHE_LINE, entryBytes);
    int sum = 0;
    for (int i = 0; i < count; i++) {
      byte[] page = pages[(int) (places[i] >>> 32)];
      sum += page[(int) places[i]] + page[Math.min(page.length - 1, (int) places[i] + reach)];
    }
    return sum;
  }

  /** Brings the next few rows of each key into the cache, a step along every chain at a time. */
  private void touchFollowers(Lookup lookup, int count) {
    System.arraycopy(lookup.found, 0, lookup.pending, 0, count);
    for (int step = 0; step < TOUCHED_FOLLOWERS && count > 0; step++) {
      count = follow(lookup.pending, count);
      loadAddresses(lookup.pending, count, lookup.loaded);
      lookup.touched += touchEntries(lookup.loaded, count);
    }
  }

  /** Replaces each row by the next of its key, and gives the number of those that have one. */
  private int follow(int[] rows, int count) {
    int[] nexts = links;
    for (int i = 0; i < count; i++) {
      rows[i] = (nexts[Math.max(0, rows[i])] - 1) | (rows[i] >> 31);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += ~rows[i] >>> 31;
    }
    return kept;
  }

  private void loadAddresses(int[] rows, int count, long[] loaded) {
    for (int i = 0; i < count; i++) {
      loaded[i] = addresses[rows[i]];
    }
  }

  private void verify(Keys keys, Lookup lookup) {
    Flat values = keys.values();
    int[] found = lookup.found;
    for (int i = 0; i < values.size(); i++) {
      if (found[i] < 0) {
        lookup.addresses[i] = -1;
      } else if (!hasKey(
          lookup.addresses[i], values.bytes, values.starts[i], values.ends[i] - values.starts[i])) {
        found[i] = find(keys.key(i, new ByteSlice()), lookup.cursor);
        lookup.addresses[i] = addressOf(found[i]);
      }
    }
  }

  private boolean hasKey(long address, byte[] key, int start, int length) {
    byte[] page = pages[(int) (address >>> 32)];
    int at = (int) address + 1;
    if (length > Flat.SPARE_BYTES) {
      ByteSlice own = new ByteSlice().set(page, at - 1, page.length);
      return own.takeInt() == length
          && Arrays.equals(page, own.from, own.from + length, key, start, start + length);
    }
    return page[at - 1] == 2 * length && PackedBytes.areEqual(page, at, key, start, length);
  }

  @Override
  int find(ByteSlice key, PageCursor cursor) {
    return rowIn(slots[slotOf(key, Hashes.of(key), cursor)]);
  }

  @Override
  int next(int row) {
    return links.length == 0 ? -1 : links[row] - 1;
  }

  @Override
  boolean isFirst(int row) {
    return links.length == 0 || !followers[row];
  }
}
