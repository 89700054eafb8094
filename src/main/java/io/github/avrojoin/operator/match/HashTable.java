package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A flat hash table with linear probing: no object for a row, so the garbage collector has nothing
 * to trace. A large one is divided into regions that no probe leaves, so that each core fills its
 * own.
 */
final class HashTable extends RowIndex {
  private static final long TAG = 0xFFFFFFFF00000000L;

  /** So many that chance cannot fill one. */
  private static final int LEAST_REGION_SLOTS = 1 << 16;

  /**
   * The upper half of a key's hash, so that another key is mostly told apart without touching its
   * row; then its first row plus one.
   */
  private final long[] slots;

  private final int regionMask;
  private final int[] links;
  private final boolean[] followers;

  /** Where every key has one row, no link needs to be fetched. */
  private final boolean hasLinks;

  HashTable(List<ByteSlice> pages) {
    super(pages);
    slots = new long[Integer.highestOneBit(Math.max(2, Math.addExact(size(), size() / 2))) * 2];
    int regions =
        Math.max(
            1,
            Math.min(
                Integer.highestOneBit(Runtime.getRuntime().availableProcessors()),
                pages.size() == 1 ? 1 : slots.length / LEAST_REGION_SLOTS));
    regionMask = slots.length / regions - 1;
    links = new int[size()];
    followers = new boolean[size()];
    long[] hashes = new long[size()];
    inParallel(
        regions,
        part ->
            hash(
                hashes,
                (int) ((long) size() * part / regions),
                (int) (size() * (part + 1L) / regions)));
    boolean[] linked = new boolean[regions];
    inParallel(regions, region -> linked[region] = fill(region * (regionMask + 1), hashes));
    hasLinks = IntStream.range(0, regions).anyMatch(region -> linked[region]);
  }

  private static void inParallel(int parts, IntConsumer work) {
    IntStream.range(0, parts).parallel().forEach(work);
  }

  private void hash(long[] hashes, int fromRow, int toRow) {
    PageCursor entry = new PageCursor();
    for (int row = fromRow; row < toRow; row++) {
      hashes[row] = Hashes.of(read(row, entry).key);
    }
  }

  /** Enters the rows of the region that starts at this slot, and says whether a key repeats. */
  private boolean fill(int region, long[] hashes) {
    PageCursor entry = new PageCursor();
    PageCursor cursor = new PageCursor();
    int regionBits = (slots.length - 1) & ~regionMask;
    boolean repeats = false;
    // Backwards, so that each key's rows end up linked in their own order.
    for (int row = size() - 1; row >= 0; row--) {
      long hash = hashes[row];
      if (((int) hash & regionBits) == region) {
        int slot = slotOfTag(hash);
        slot = slots[slot] == 0 ? slot : slotOf(read(row, entry).key, hash, cursor);
        links[row] = (int) slots[slot] - 1;
        slots[slot] = (hash & TAG) | (row + 1);
        if (links[row] >= 0) {
          followers[links[row]] = true;
          repeats = true;
        }
      }
    }
    return repeats;
  }

  private int after(int slot) {
    return (slot & ~regionMask) | ((slot + 1) & regionMask);
  }

  /** The first slot that is empty or has this hash's tag. */
  private int slotOfTag(long hash) {
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && ((slots[slot] ^ hash) & TAG) != 0) {
      slot = after(slot);
    }
    return slot;
  }

  /** The key's slot, or the empty one where it belongs. */
  private int slotOf(ByteSlice key, long hash, PageCursor cursor) {
    for (int slot = (int) hash & (slots.length - 1); ; slot = after(slot)) {
      long held = slots[slot];
      if (held == 0
          || (((held ^ hash) & TAG) == 0
              && read((int) held - 1, cursor).key.sameAs(key.array, key.from, key.to))) {
        return slot;
      }
    }
  }

  @Override
  long touchSlot(long hash) {
    return slots[(int) hash & (slots.length - 1)];
  }

  @Override
  public int guess(long hash) {
    return (int) slots[slotOfTag(hash)] - 1;
  }

  @Override
  public int find(ByteSlice key, long hash, PageCursor cursor) {
    return (int) slots[slotOf(key, hash, cursor)] - 1;
  }

  @Override
  public int next(int row) {
    return hasLinks ? links[row] : -1;
  }

  @Override
  public boolean isFirst(int row) {
    return !followers[row];
  }
}
