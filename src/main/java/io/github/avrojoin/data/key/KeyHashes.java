package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.Mergeable;

/**
 * The hashes of some keys, up to a budget. Unlike a Bloom filter it is almost never wrong, so it
 * can clear a whole file.
 */
public final class KeyHashes implements Mergeable<KeyHashes> {
  private static final long serialVersionUID = 1L;
  private final int mostSlots;

  /** Each hash with its lowest bit set, so that 0 is a free slot. */
  private long[] slots = new long[64];

  private int size;
  private boolean overflowed;

  public KeyHashes(long mostBytes) {
    mostSlots = (int) Math.min(1 << 28, mostBytes / Long.BYTES);
  }

  public void add(long hash) {
    int slot = slotOf(hash);
    if (overflowed || slots[slot] != 0) {
      return;
    }
    slots[slot] = hash | 1;
    if (++size > slots.length / 2) {
      grow();
    }
  }

  public void addAll(long[] hashes, Selection rows) {
    for (int i = 0; i < rows.size(); i++) {
      add(hashes[rows.positions()[i]]);
    }
  }

  /** How many different hashes it has. */
  public int size() {
    return size;
  }

  private void grow() {
    long[] old = slots;
    overflowed = 2 * old.length > mostSlots;
    slots = new long[overflowed ? 1 : 2 * old.length];
    size = 0;
    addAll(old);
  }

  private void addAll(long[] hashes) {
    for (long hash : hashes) {
      if (hash != 0) {
        add(hash);
      }
    }
  }

  private int slotOf(long hash) {
    int slot = (int) (hash >>> 1) & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != (hash | 1)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** Whether there were too many, so that it has none. */
  public boolean hasOverflowed() {
    return overflowed;
  }

  public boolean contains(long hash) {
    return slots[slotOf(hash)] != 0;
  }

  @Override
  public void merge(KeyHashes other) {
    overflowed |= other.overflowed;
    addAll(other.slots);
  }
}
