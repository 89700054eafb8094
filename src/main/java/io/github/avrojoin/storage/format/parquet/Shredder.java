package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteSlice;

/** Takes one encoded value off the front of some bytes, and hands its parts to their columns. */
@FunctionalInterface
interface Shredder {
  /** The array of {@code in} stays as it is until the columns end the batch. */
  void write(ByteSlice in, int repetition);
}
