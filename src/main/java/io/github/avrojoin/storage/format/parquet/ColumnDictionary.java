package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/** The distinct stored values of a column chunk, in a hash table with linear probing. */
final class ColumnDictionary {
  private static final long ODD = 0x9E3779B97F4A7C15L;
  private static final int FIRST_VALUES = 4;

  /**
   * With more values in the table, a lookup would too often take a second step that the processor
   * does not foresee.
   */
  private static final int SLOTS_PER_VALUE = 4;

  /** A value's index plus one. Zero is an empty slot. */
  private int[] slots = new int[SLOTS_PER_VALUE * FIRST_VALUES];

  /**
   * By index: a number, a short value itself with its length, or the negative hash of a long one.
   */
  private long[] keys = new long[FIRST_VALUES];

  /** Where each value of bytes starts, and the last one ends. */
  private int[] starts = new int[FIRST_VALUES + 1];

  private final ByteBuilder bytes = new ByteBuilder(0);
  private boolean inLongs;
  private int size;

  int size() {
    return size;
  }

  /** About what its values take of the heap. */
  long heldBytes() {
    return 40L * size + bytes.length();
  }

  /** Finds the index of each value, none of which is null, and adds those that are new. */
  void index(Flat values, int[] found, int at) {
    inLongs = values.inLongs();
    if (inLongs) {
      indexLongs(values.longs, values.size(), found, at);
    } else {
      indexBytes(values, found, at);
    }
  }

  private void indexLongs(long[] values, int count, int[] found, int at) {
    for (int i = 0; i < count; i++) {
      long key = values[i];
      int[] table = slots;
      int slot = slotOf(key, table);
      int index;
      while ((index = table[slot] - 1) >= 0 && keys[index] != key) {
        slot = (slot + 1) & (table.length - 1);
      }
      found[at + i] = index >= 0 ? index : add(slot, key);
    }
  }

  private void indexBytes(Flat values, int[] found, int at) {
    byte[] array = values.bytes;
    int[] from = values.starts;
    int[] to = values.ends;
    for (int i = 0, count = values.size(); i < count; i++) {
      int start = from[i];
      int length = to[i] - start;
      long key =
          length < Long.BYTES
              ? (PackedBytes.get(array, start) & ((1L << (Byte.SIZE * length)) - 1))
                  | (long) length << 56
              : hash(array, start, length);
      int[] table = slots;
      int slot = slotOf(key, table);
      int index;
      while ((index = table[slot] - 1) >= 0
          && !(keys[index] == key && (key >= 0 || isValue(index, array, start, length)))) {
        slot = (slot + 1) & (table.length - 1);
      }
      found[at + i] = index >= 0 ? index : addBytes(slot, key, array, start, length);
    }
  }

  /** The last word overlaps the one before. */
  private static long hash(byte[] array, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = length;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ PackedBytes.get(array, at)) * ODD, Integer.SIZE);
    }
    return Long.rotateLeft((hash ^ PackedBytes.get(array, last)) * ODD, Integer.SIZE)
        | Long.MIN_VALUE;
  }

  /** One product alone would crowd the multiples of some numbers into a few slots. */
  private static int slotOf(long key, int[] table) {
    long product = key * ODD;
    return (int) (((product ^ (product >>> Integer.SIZE)) * ODD) >>> Integer.SIZE)
        & (table.length - 1);
  }

  private boolean isValue(int index, byte[] array, int start, int length) {
    int known = starts[index];
    return starts[index + 1] - known == length
        && (length <= Flat.SPARE_BYTES
            ? PackedBytes.areEqual(bytes.array(), known, array, start, length)
            : Arrays.equals(bytes.array(), known, known + length, array, start, start + length));
  }

  private int addBytes(int slot, long key, byte[] array, int start, int length) {
    bytes.reserve(length + Flat.SPARE_BYTES);
    bytes.add(array, start, start + length);
    starts[size + 1] = bytes.length();
    return add(slot, key);
  }

  private int add(int slot, long key) {
    keys[size++] = key;
    slots[slot] = size;
    if (size == keys.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * size);
    starts = inLongs ? starts : Arrays.copyOf(starts, keys.length + 1);
    slots = new int[SLOTS_PER_VALUE * keys.length];
    for (int index = 0; index < size; index++) {
      int slot = slotOf(keys[index], slots);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = index + 1;
    }
  }

  /** Shows its values in a vector, in the order of their indexes. */
  Flat values(Flat into) {
    into.reset(size, inLongs);
    if (inLongs) {
      System.arraycopy(keys, 0, into.longs, 0, size);
    } else {
      into.bytes = bytes.array();
      System.arraycopy(starts, 0, into.starts, 0, size);
      System.arraycopy(starts, 1, into.ends, 0, size);
    }
    return into;
  }

  void clear() {
    Arrays.fill(slots, 0);
    bytes.clear();
    size = 0;
  }
}
