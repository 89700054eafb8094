package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;

/** Turns the text of a value into its Avro encoding. */
@FunctionalInterface
public interface Parser {
  /**
   * Appends the value. It leaves {@code text} as it is.
   *
   * @throws BadValueException if the text does not fit the type; nothing is ever rounded to fit but
   *     a float
   */
  void parse(ByteSlice text, ByteBuilder out);
}
