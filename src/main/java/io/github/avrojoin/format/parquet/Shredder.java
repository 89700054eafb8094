package io.github.avrojoin.format.parquet;

import io.github.avrojoin.row.ByteSlice;

/** Takes one value off an encoded row, and deals it out to the columns below it. */
@FunctionalInterface
interface Shredder {
  /** {@code repetition} is the level at which the value starts something new. */
  void write(ByteSlice in, int repetition);
}
