package io.github.avrojoin.value;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;

/** Turns the Avro encoding of a value into its text. */
@FunctionalInterface
public interface Printer {
  /** Takes one value off {@code in}, and appends it as UTF-8. */
  void print(Span in, Bytes out);
}
