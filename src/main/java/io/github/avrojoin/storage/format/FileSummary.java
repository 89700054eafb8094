package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.key.ColumnRange;
import java.util.Optional;

/** What a table's log says of the rows of one file. Columns go by their exact names. */
public interface FileSummary {
  FileSummary NONE = wanted -> false;

  /** Whether no row can lie in the range. */
  boolean rulesOut(ColumnRange wanted);

  /** The encoded value that all rows have in a column, if they are partitioned by it. */
  default Optional<byte[]> constant(String column) {
    return Optional.empty();
  }
}
