package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/**
 * Numbers keys from 0 in the order in which they come. A slot of its hash table is half of a hash
 * and a number.
 */
final class KeyNumbers {
  private static final int LEAST_SLOTS = 64;
  private long[] slots = new long[LEAST_SLOTS];
  private final ByteBuilder keys = new ByteBuilder();

  /** Where each key starts, and then where the last ends. */
  private int[] bounds = new int[LEAST_SLOTS];

  private long[] hashes = {};
  private int size;

  int size() {
    return size;
  }

  ByteSlice key(int number, ByteSlice key) {
    return key.set(keys.array(), bounds[number], bounds[number + 1]);
  }

  int number(ByteSlice key) {
    return number((int) Hashes.of(key), key.array, key.from, key.to);
  }

  void number(Flat batch, int[] numbers) {
    int count = batch.size();
    hashes = hashes.length < count ? new long[count] : hashes;
    Hashes.ofAll(batch, hashes, 0);
    for (int i = 0; i < count; i++) {
      numbers[i] = number((int) hashes[i], batch.bytes, batch.starts[i], batch.ends[i]);
    }
  }

  private int number(int hash, byte[] bytes, int from, int to) {
    long[] table = slots;
    int mask = table.length - 1;
    int at = hash & mask;
    for (long slot; (slot = table[at]) != 0; at = (at + 1) & mask) {
      if ((int) (slot >>> 32) == hash && holds((int) slot - 1, bytes, from, to)) {
        return (int) slot - 1;
      }
    }
    table[at] = (long) hash << 32 | (size + 1);
    return append(bytes, from, to);
  }

  private boolean holds(int number, byte[] bytes, int from, int to) {
    int start = bounds[number];
    int length = bounds[number + 1] - start;
    return length == to - from
        && ((length <= Flat.SPARE_BYTES && from <= bytes.length - Flat.SPARE_BYTES)
            ? PackedBytes.areEqual(keys.array(), start, bytes, from, length)
            : Arrays.equals(keys.array(), start, start + length, bytes, from, to));
  }

  private int append(byte[] bytes, int from, int to) {
    keys.reserve(to - from + Flat.SPARE_BYTES);
    keys.add(bytes, from, to);
    if (++size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * size);
    }
    bounds[size] = keys.length();
    if (2 * size > slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] larger = new long[2 * slots.length];
    int mask = larger.length - 1;
    for (long slot : slots) {
      if (slot != 0) {
        int at = (int) (slot >>> 32) & mask;
        while (larger[at] != 0) {
          at = (at + 1) & mask;
        }
        larger[at] = slot;
      }
    }
    slots = larger;
  }

  /** Forgets all keys, and keeps room for as many again. */
  void clear() {
    int wanted = Math.max(LEAST_SLOTS, 4 * Integer.highestOneBit(size));
    if (wanted < slots.length) {
      slots = new long[wanted];
    } else {
      Arrays.fill(slots, 0);
    }
    keys.clear();
    size = 0;
  }

  long heapBytes() {
    return 32L * size + keys.length() * 3L / 2;
  }
}
