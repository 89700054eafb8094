package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteSlice;

/** Takes one value off an encoded row, and hands its parts to their columns. */
@FunctionalInterface
interface Shredder {
  /** {@code in} is a view of a batch of rows, which stays as it is until the columns end it. */
  void write(ByteSlice in, int repetition);

  /** Takes a field of each row of a batch, and moves the rows' places past it. */
  default void writeField(byte[] batch, int[] places, int rows) {
    ByteSlice in = new ByteSlice();
    for (int row = 0; row < rows; row++) {
      write(in.set(batch, places[row], batch.length), 0);
      places[row] = in.from;
    }
  }
}
