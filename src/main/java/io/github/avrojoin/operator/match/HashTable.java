package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.operator.sort.Page;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A flat hash table with linear probing: no object for a row, so the garbage collector has nothing
 * to trace. A large one is divided into regions that no probe leaves, so that each core fills its
 * own. A large one also waits for memory at every step, so keys are taken in groups, in short loops
 * whose waits overlap.
 */
final class HashTable extends KeyIndex {
  private static final int ROWS_AT_ONCE = 512;

  /** So many that chance cannot fill one. */
  private static final int LEAST_REGION_SLOTS = 1 << 16;

  /**
   * The upper bits of a key's hash, so that another key is mostly told apart without touching its
   * row. Then, for its first row: the page, the offset there, and its place among that page's rows
   * plus one. That row's number before regrouping is the key's group.
   */
  private final long[] slots;

  private final int placeBits;
  private final int offsetBits;
  private final long tagMask;
  private final int regionMask;

  /** The group of each row, from the first key that repeats until the table is filled. */
  private int @Nullable [] groups;

  HashTable(List<Page> pages) {
    super(pages);
    long[] hashes = new long[size()];
    walk((firstRow, keys) -> Hashes.ofAll(keys, hashes, firstRow));
    int mostRows = 0;
    int lastOffset = 0;
    for (int page = 0; page < pages.size(); page++) {
      int rows = firstRows[page + 1] - firstRows[page];
      mostRows = Math.max(mostRows, rows);
      lastOffset = Math.max(lastOffset, rows == 0 ? 0 : (int) addresses[firstRows[page + 1] - 1]);
    }
    placeBits = bitsOf(mostRows);
    offsetBits = bitsOf(lastOffset);
    // Entries start within the first MiB of their pages, which leaves bits for the tag in any heap.
    tagMask = -1L << (bitsOf(pages.size()) + offsetBits + placeBits);
    slots = new long[Integer.highestOneBit(Math.max(2, Math.addExact(size(), size() / 3))) * 2];
    int regions = Math.max(1, Math.min(cores(), slots.length / LEAST_REGION_SLOTS));
    regionMask = slots.length / regions - 1;
    inParallel(regions, region -> fill(region * (regionMask + 1), hashes));
    if (groups != null) {
      regroup(groups, size());
      groups = null;
    }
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

  /** The group of a slot, or -1 for an empty one. */
  private int groupIn(long slot) {
    return firstRows[pageIn(slot)] + ((int) slot & ((1 << placeBits) - 1)) - 1;
  }

  /** The address of a slot's row. An empty slot gives the start of the first page. */
  private long addressIn(long slot) {
    return (long) pageIn(slot) << 32 | (slot >>> placeBits & ((1L << offsetBits) - 1));
  }

  /** Enters the rows that belong to the region which starts at this slot. */
  private void fill(int region, long[] hashes) {
    Lookup room = new Lookup();
    room.makeRoom(Math.min(size(), ROWS_AT_ONCE));
    for (int from = 0; from < size(); from += ROWS_AT_ONCE) {
      int count = choose(region, hashes, from, Math.min(size(), from + ROWS_AT_ONCE), room.found);
      room.touched = touchSlots(hashes, room.found, count);
      int left = enterNew(hashes, room, count);
      if (left > 0) {
        room.touched += touch(room.addresses, left);
        enterOthers(hashes, room, left);
      }
    }
  }

  private int choose(int region, long[] hashes, int fromRow, int toRow, int[] rows) {
    int regionBits = (slots.length - 1) & ~regionMask;
    int count = 0;
    for (int row = fromRow; row < toRow; row++) {
      rows[count] = row;
      count += ((((int) hashes[row] & regionBits) ^ region) - 1) >>> 31;
    }
    return count;
  }

  private long touchSlots(long[] hashes, int[] rows, int count) {
    long[] table = slots;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += table[(int) hashes[rows[i]] & (table.length - 1)];
    }
    return sum;
  }

  /**
   * Enters the rows whose tag is new. It lists the others, each with the row that probably has its
   * key.
   */
  private int enterNew(long[] hashes, Lookup room, int count) {
    long[] table = slots;
    int[] rows = room.found;
    int left = 0;
    for (int i = 0; i < count; i++) {
      long hash = hashes[rows[i]];
      int slot = (int) hash & (table.length - 1);
      while (table[slot] != 0 && ((table[slot] ^ hash) & tagMask) != 0) {
        slot = after(slot, 1);
      }
      if (table[slot] == 0) {
        table[slot] = slotFor(rows[i], hash);
      } else {
        room.addresses[left] = addressIn(table[slot]);
        rows[left++] = rows[i];
      }
    }
    return left;
  }

  private void enterOthers(long[] hashes, Lookup room, int count) {
    int[] known = null;
    for (int i = 0; i < count; i++) {
      int row = room.found[i];
      ByteSlice key = read(row, room.cursor).key;
      int slot = slotOf(hashes[row], key.array, key.from, key.length());
      if (slots[slot] == 0) {
        slots[slot] = slotFor(row, hashes[row]);
      } else {
        known = known == null ? groups() : known;
        known[row] = groupIn(slots[slot]);
      }
    }
  }

  private synchronized int[] groups() {
    if (groups == null) {
      groups = IntStream.range(0, size()).toArray();
    }
    return groups;
  }

  private int after(int slot, int steps) {
    return (slot & ~regionMask) | ((slot + steps) & regionMask);
  }

  /** The key's slot, or the empty one where it belongs. */
  private int slotOf(long hash, byte[] key, int start, int length) {
    for (int slot = (int) hash & (slots.length - 1); ; slot = after(slot, 1)) {
      long held = slots[slot];
      if (held == 0
          || (((held ^ hash) & tagMask) == 0 && hasKey(addressIn(held), key, start, length))) {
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
    for (int steps = 1, left = collisions(hashes, lookup, count); left > 0; steps++) {
      left = probeOn(hashes, lookup, left, steps);
    }
    unpack(lookup, count);
    lookup.touched = touch(lookup.addresses, count);
    verify(keys.values(), hashes, lookup);
    if (isRegrouped()) {
      findRows(lookup, count);
    }
  }

  /** The group of one key, in any array, or -1. */
  int groupOf(ByteSlice key) {
    boolean hasRoom = key.to + Flat.SPARE_BYTES <= key.array.length;
    byte[] bytes =
        hasRoom ? key.array : Arrays.copyOfRange(key.array, key.from, key.to + Flat.SPARE_BYTES);
    return groupIn(slots[slotOf(Hashes.of(key), bytes, hasRoom ? key.from : 0, key.length())]);
  }

  private void loadSlots(long[] hashes, int count, long[] loaded) {
    long[] table = slots;
    for (int i = 0; i < count; i++) {
      loaded[i] = table[(int) hashes[i] & (table.length - 1)];
    }
  }

  /** Lists the keys whose first slot is another's. */
  private int collisions(long[] hashes, Lookup lookup, int count) {
    long[] loaded = lookup.loaded;
    int[] pending = lookup.pending;
    int listed = 0;
    for (int i = 0; i < count; i++) {
      pending[listed] = i;
      listed += isAnothers(loaded[i], hashes[i]);
    }
    return listed;
  }

  /** One or zero, with no branch that the processor could guess wrong. */
  private int isAnothers(long slot, long hash) {
    long otherTag = (slot ^ hash) & tagMask;
    return (int) (((otherTag | -otherTag) & (slot | -slot)) >>> 63);
  }

  /**
   * Takes each listed key so many steps past its first slot, and lists those that must go further.
   */
  private int probeOn(long[] hashes, Lookup lookup, int count, int steps) {
    long[] table = slots;
    long[] loaded = lookup.loaded;
    int[] pending = lookup.pending;
    int listed = 0;
    for (int i = 0; i < count; i++) {
      int key = pending[i];
      long slot = table[after((int) hashes[key] & (table.length - 1), steps)];
      loaded[key] = slot;
      pending[listed] = key;
      listed += isAnothers(slot, hashes[key]);
    }
    return listed;
  }

  /** Gives the group that each key probably has, without reading any row. */
  private void unpack(Lookup lookup, int count) {
    long[] loaded = lookup.loaded;
    int[] found = lookup.found;
    long[] entries = lookup.addresses;
    for (int i = 0; i < count; i++) {
      found[i] = groupIn(loaded[i]);
      entries[i] = addressIn(loaded[i]) | (found[i] >> 31);
    }
  }

  private void verify(Flat keys, long[] hashes, Lookup lookup) {
    byte[] bytes = keys.bytes;
    int[] starts = keys.starts;
    int[] ends = keys.ends;
    long[] entries = lookup.addresses;
    for (int i = 0, count = keys.size(); i < count; i++) {
      if (entries[i] >= 0 && !hasKey(entries[i], bytes, starts[i], ends[i] - starts[i])) {
        long slot = slots[slotOf(hashes[i], bytes, starts[i], ends[i] - starts[i])];
        lookup.found[i] = groupIn(slot);
        entries[i] = slot == 0 ? -1 : addressIn(slot);
      }
    }
  }

  private boolean hasKey(long address, byte[] key, int start, int length) {
    byte[] page = pages[(int) (address >>> 32)];
    int at = (int) address;
    if (length > Flat.SPARE_BYTES) {
      long own = PackedBytes.sized(page, at);
      return Arrays.equals(page, (int) (own >>> 32), (int) own, key, start, start + length);
    }
    return page[at] == 2 * length && PackedBytes.areEqual(page, at + 1, key, start, length);
  }

  /** The one row of each key is at hand from comparing that key. */
  @Override
  void fetch(Lookup lookup, int[] keys, int[] rows, int count, long[] entries) {
    if (isRegrouped()) {
      super.fetch(lookup, keys, rows, count, entries);
      return;
    }
    long[] verified = lookup.addresses;
    for (int i = 0; i < count; i++) {
      entries[i] = verified[keys[i]] | (rows[i] >> 31);
    }
  }
}
