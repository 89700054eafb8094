package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;

/**
 * The distinct values of a column chunk, in a hash table with linear probing. They stay encoded as
 * in a row, so that each is turned into a plain value only once.
 */
final class ColumnDictionary {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final ByteBuilder bytes = new ByteBuilder(0);
  private final ValueSpans values = new ValueSpans();
  private final ByteSlice value = new ByteSlice();

  /**
   * A short value itself with its length, or the negative hash of a long one. Zero is an empty
   * slot.
   */
  private long[] keys = new long[16];

  private int[] indexes = new int[16];

  int size() {
    return values.count;
  }

  int bytes() {
    return bytes.length();
  }

  ValueSpans values() {
    values.bytes = bytes.reserve(Long.BYTES);
    return values;
  }

  /** Finds the index of each value, and adds those that are new. */
  void index(ValueSpans batch, int[] found, int at) {
    byte[] rows = batch.bytes;
    for (int i = 0; i < batch.count; i++) {
      int start = batch.starts[i];
      int length = batch.ends[i] - start;
      long key =
          length < Long.BYTES
              ? (PackedBytes.get(rows, start) & ((1L << (Byte.SIZE * length)) - 1))
                  | (length + 1L) << 56
              : hash(rows, start, length);
      int slot = slotOf(key);
      while (keys[slot] != 0
          && !(keys[slot] == key && (key > 0 || isValue(indexes[slot], rows, start, length)))) {
        slot = (slot + 1) & (keys.length - 1);
      }
      found[at + i] = keys[slot] != 0 ? indexes[slot] : add(slot, key, batch.get(i, value));
    }
  }

  /** The last word overlaps the one before, here and in {@link #isValue}. */
  private static long hash(byte[] rows, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = length;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ PackedBytes.get(rows, at)) * ODD, Integer.SIZE);
    }
    return Long.rotateLeft((hash ^ PackedBytes.get(rows, last)) * ODD, Integer.SIZE)
        | Long.MIN_VALUE;
  }

  private int slotOf(long key) {
    return (int) ((key * ODD) >>> Long.numberOfLeadingZeros(keys.length - 1L));
  }

  private boolean isValue(int index, byte[] rows, int start, int length) {
    byte[] known = bytes.array();
    int from = values.starts[index];
    if (values.ends[index] - from != length) {
      return false;
    }
    int last = length - Long.BYTES;
    long difference = PackedBytes.get(known, from + last) ^ PackedBytes.get(rows, start + last);
    for (int at = 0; at < last; at += Long.BYTES) {
      difference |= PackedBytes.get(known, from + at) ^ PackedBytes.get(rows, start + at);
    }
    return difference == 0;
  }

  private int add(int slot, long key, ByteSlice fresh) {
    keys[slot] = key;
    indexes[slot] = values.count;
    values.add(bytes.length(), bytes.length() + fresh.length());
    fresh.copyTo(bytes);
    if (values.count > keys.length / 4) {
      grow();
    }
    return values.count - 1;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldIndexes = indexes;
    keys = new long[2 * oldKeys.length];
    indexes = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldKeys[old] != 0) {
        int slot = slotOf(oldKeys[old]);
        while (keys[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = oldKeys[old];
        indexes[slot] = oldIndexes[old];
      }
    }
  }
}
