package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import java.util.Optional;
import java.util.OptionalLong;

/** What a table's log says of the rows of one file. Columns go by their exact names. */
public interface FileSummary {
  FileSummary NONE = wanted -> false;

  /** Whether no row can lie in the range. */
  boolean rulesOut(ColumnRange wanted);

  /** The encoded value that all rows have in a column, if they are partitioned by it. */
  default Optional<byte[]> constant(String column) {
    return Optional.empty();
  }

  /** What the values of a column lie within, if anything is known. */
  default Optional<ValueRange> values(String column) {
    return Optional.empty();
  }

  /** How many rows a reader gets. */
  default OptionalLong rows() {
    return OptionalLong.empty();
  }
}
