package io.github.avrojoin.format;

import io.github.avrojoin.key.Condition;
import java.util.Optional;

/** What a table's log says of the rows of one file. Columns go by their exact names. */
public interface FileSummary {
  FileSummary NONE = condition -> false;

  /** Whether no row can meet the condition. */
  boolean rulesOut(Condition condition);

  /** The encoded value that all rows have in a column, if they are partitioned by it. */
  default Optional<byte[]> constant(String column) {
    return Optional.empty();
  }
}
