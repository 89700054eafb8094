package io.github.avrojoin.data.key;

import java.io.Serializable;

/** The values that one column has in every row that is wanted. Readers skip what lies outside. */
public record ColumnRange(String column, ValueRange values) implements Serializable {
  /** The same range, for a file that has another name for the column. */
  public ColumnRange on(String exactName) {
    return new ColumnRange(exactName, values);
  }
}
