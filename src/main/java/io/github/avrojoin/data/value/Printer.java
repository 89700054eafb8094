package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;

/** Turns the Avro encoding of a value into its text. */
@FunctionalInterface
public interface Printer {
  /** Takes one value off {@code in}, and appends it as UTF-8. */
  void print(ByteSlice in, ByteBuilder out);
}
