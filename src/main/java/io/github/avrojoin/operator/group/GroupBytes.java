package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/**
 * Some bytes for each group, all in one array. A new value takes the place of the old one if it
 * fits.
 */
final class GroupBytes {
  private final ByteBuilder bytes = new ByteBuilder();

  /** 0 for a group that has none yet. */
  private int[] starts = {};

  private int[] lengths = {};
  private int[] rooms = {};

  void resize(int groups) {
    starts = Arrays.copyOf(starts, groups);
    lengths = Arrays.copyOf(lengths, groups);
    rooms = Arrays.copyOf(rooms, groups);
    if (groups == 0) {
      bytes.clear();
    }
  }

  boolean has(int group) {
    return starts[group] > 0;
  }

  /** Valid until the next value is set. */
  ByteSlice get(int group, ByteSlice value) {
    return value.set(bytes.array(), starts[group], starts[group] + lengths[group]);
  }

  void set(int group, ByteSlice value) {
    put(group, 0, value);
  }

  void append(int group, ByteSlice value) {
    put(group, lengths[group], value);
  }

  /** Puts a value after the first {@code kept} bytes of a group. */
  private void put(int group, int kept, ByteSlice value) {
    int length = kept + value.length();
    if (!has(group) || length > rooms[group]) {
      int old = starts[group];
      // Room that grows by half bounds what a group leaves unused behind it.
      rooms[group] = Math.max(length, rooms[group] + rooms[group] / 2);
      starts[group] = Math.max(1, bytes.length());
      bytes.reserve(rooms[group] + 1);
      bytes.setLength(starts[group] + rooms[group]);
      System.arraycopy(bytes.array(), old, bytes.array(), starts[group], kept);
    }
    System.arraycopy(value.array, value.from, bytes.array(), starts[group] + kept, value.length());
    lengths[group] = length;
  }

  long heapBytes() {
    return 12L * starts.length + bytes.length() * 3L / 2;
  }
}
