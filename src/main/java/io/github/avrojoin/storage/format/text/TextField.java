package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import org.apache.avro.Schema;

/**
 * A column of text that is read.
 *
 * @param cell its position among a row's cells
 * @param isString whether its values are the cells themselves
 * @param mayBeEmpty whether its type has an empty value
 */
record TextField(int cell, Schema type, boolean isString, boolean nullable, boolean mayBeEmpty) {
  static TextField of(int cell, Schema type) {
    return new TextField(
        cell,
        type,
        Kind.of(Types.valueType(type)) == Kind.STRING,
        type.isNullable(),
        Types.branches(type).stream()
            .map(Kind::of)
            .anyMatch(kind -> kind == Kind.STRING || kind == Kind.BYTES));
  }

  /** Such a cell is always parsed, so that a row is bad whatever is selected. */
  boolean canBeBad() {
    return !isString || !nullable;
  }
}
