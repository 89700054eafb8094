package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Span;
import java.io.Closeable;
import java.io.IOException;

/**
 * Joins rows that arrive in key order. Within a key, the rows of the buffered side must come first.
 */
public interface SortedJoin extends Closeable {
  void accept(Side side, Span key, Span row) throws IOException;

  void finish() throws IOException;

  /** Lets go of a key's rows on disk, which a failure would leave open. */
  @Override
  default void close() throws IOException {}

  static SortedJoin of(Side buffered, Outcomes outcomes, Spill spill) {
    return outcomes.rules().condition().sortedJoin(buffered, outcomes, spill);
  }
}
