package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.PackedBytes;

/** One field of some rows, encoded. Its array has eight bytes to spare. */
final class FieldValues {
  static final int SPARE_BYTES = Long.BYTES;

  byte[] bytes = {};

  /** Where each distinct value starts, and after the last where that ends. */
  int[] starts = {};

  /** For each row from {@link #first} on, its value. */
  int[] places = {};

  int first;

  void addSizes(int[] sizes, int rows) {
    for (int row = 0; row < rows; row++) {
      int place = places[first + row];
      sizes[row] += starts[place + 1] - starts[place];
    }
  }

  /**
   * Appends each value to its row, which ends at {@code ends} so far, and has bytes to spare too.
   */
  void appendTo(byte[] batch, int[] ends, int rows) {
    for (int row = 0; row < rows; row++) {
      int place = places[first + row];
      int from = starts[place];
      int size = starts[place + 1] - from;
      int to = ends[row];
      if (size <= Long.BYTES) {
        PackedBytes.set(batch, to, PackedBytes.get(bytes, from));
      } else {
        System.arraycopy(bytes, from, batch, to, size);
      }
      ends[row] = to + size;
    }
  }
}
