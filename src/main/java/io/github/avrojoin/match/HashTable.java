package io.github.avrojoin.match;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.sort.PageCursor;
import java.util.BitSet;
import java.util.List;

/**
 * A flat hash table with linear probing: no object for a row, so the garbage collector has nothing
 * to trace.
 */
final class HashTable extends RowIndex {
  private static final long TAG = 0xFFFFFFFF00000000L;

  /**
   * The upper half of a key's hash, so that another key is mostly told apart without touching its
   * row; then its first row plus one.
   */
  private final long[] slots;

  private final int[] links;
  private final BitSet firsts;

  HashTable(List<ByteSlice> pages) {
    super(pages);
    slots = new long[Integer.highestOneBit(Math.max(2, Math.addExact(size(), size() / 2))) * 2];
    links = new int[size()];
    firsts = new BitSet(size());
    PageCursor entry = new PageCursor();
    PageCursor cursor = new PageCursor();
    // Backwards, so that each key's rows end up linked in their own order.
    for (int row = size() - 1; row >= 0; row--) {
      long hash = Hashes.of(read(row, entry).key);
      int slot = slotOf(entry.key, hash, cursor);
      links[row] = (int) slots[slot] - 1;
      slots[slot] = (hash & TAG) | (row + 1);
      firsts.set(row);
      if (links[row] >= 0) {
        firsts.clear(links[row]);
      }
    }
  }

  /** The key's slot, or the empty one where it belongs. */
  private int slotOf(ByteSlice key, long hash, PageCursor cursor) {
    int mask = slots.length - 1;
    for (int slot = (int) hash & mask; ; slot = (slot + 1) & mask) {
      long held = slots[slot];
      if (held == 0
          || (((held ^ hash) & TAG) == 0
              && read((int) held - 1, cursor).key.sameAs(key.array, key.from, key.to))) {
        return slot;
      }
    }
  }

  @Override
  public int guess(long hash) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while (slots[slot] != 0 && ((slots[slot] ^ hash) & TAG) != 0) {
      slot = (slot + 1) & mask;
    }
    return (int) slots[slot] - 1;
  }

  @Override
  public int find(ByteSlice key, long hash, PageCursor cursor) {
    return (int) slots[slotOf(key, hash, cursor)] - 1;
  }

  @Override
  public int next(int row) {
    return links[row];
  }

  @Override
  public boolean isFirst(int row) {
    return firsts.get(row);
  }
}
