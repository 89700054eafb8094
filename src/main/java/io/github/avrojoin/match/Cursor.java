package io.github.avrojoin.match;

import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.util.List;

/** A sequence of rows in key order. */
public interface Cursor {
  /** Moves to the next row; false after the last. */
  boolean next() throws IOException;

  Span key();

  Span row();

  /**
   * All the rows of several cursors in key order. Of equal keys, the earlier cursor's come first.
   */
  static Cursor merge(List<? extends Cursor> cursors) throws IOException {
    return cursors.size() == 1 ? cursors.get(0) : new MergedCursor(cursors);
  }
}
