package io.github.avrojoin.format.parquet;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.PackedBytes;
import java.util.Arrays;

/** The distinct values of a column chunk, as a plain page, in a hash table with linear probing. */
final class ColumnDictionary {
  private static final long HASHED = 0xFFL << 56;

  private final int width;
  private final ByteBuilder values = new ByteBuilder(0);
  private final ByteSlice value = new ByteSlice();

  /** A short value itself with its length, or the hash of a long one. */
  private long[] keys = new long[16];

  private int[] starts = new int[16];

  /** An index plus one. */
  private int[] slots = new int[64];

  private int size;

  /** For values of this {@link PlainValues#width}. */
  ColumnDictionary(int width) {
    this.width = width;
  }

  int size() {
    return size;
  }

  ByteBuilder values() {
    return values;
  }

  /** Finds the index of each plain value, and adds those that are new. */
  void index(ByteSlice plain, int count, int[] indexes) {
    byte[] bytes = plain.array;
    for (int i = 0; i < count; i++) {
      int from = plain.from;
      int length = width < 0 ? PlainValues.takeInt(plain) : width;
      boolean exact = length < Long.BYTES || width == Long.BYTES;
      long word = PackedBytes.get(bytes, plain.from);
      long key =
          !exact
              ? Hashes.of(value.set(bytes, plain.from, plain.from + length)) | HASHED
              : length == Long.BYTES
                  ? word
                  : (word & ((1L << (Byte.SIZE * length)) - 1)) | (long) length << 56;
      int to = plain.from + length;
      plain.from = to;
      int slot = slotOf(key);
      int index = slots[slot] - 1;
      while (index >= 0 && !(keys[index] == key && (exact || isAt(index, bytes, from, to)))) {
        slot = (slot + 1) & (slots.length - 1);
        index = slots[slot] - 1;
      }
      indexes[i] = index >= 0 ? index : add(slot, key, bytes, from, to);
    }
  }

  private int slotOf(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length - 1);
  }

  private boolean isAt(int index, byte[] bytes, int from, int to) {
    int end = starts[index] + to - from;
    return end <= values.length()
        && Arrays.equals(values.array(), starts[index], end, bytes, from, to);
  }

  private int add(int slot, long key, byte[] bytes, int from, int to) {
    keys[size] = key;
    starts[size] = values.length();
    values.add(bytes, from, to);
    slots[slot] = ++size;
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size);
      slots = new int[8 * size];
      for (int index = 0; index < size; index++) {
        int free = slotOf(keys[index]);
        while (slots[free] != 0) {
          free = (free + 1) & (slots.length - 1);
        }
        slots[free] = index + 1;
      }
    }
    return size - 1;
  }
}
