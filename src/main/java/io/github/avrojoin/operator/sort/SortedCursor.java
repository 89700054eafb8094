package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.List;

/** A sequence of rows in key order. */
public interface SortedCursor {
  /** Moves to the next row; false after the last. */
  boolean next() throws IOException;

  ByteSlice key();

  ByteSlice row();

  /**
   * All the rows of several cursors in key order. Of equal keys, the earlier cursor's come first.
   */
  static SortedCursor merge(List<? extends SortedCursor> cursors) throws IOException {
    return cursors.size() == 1 ? cursors.get(0) : new MergedCursor(cursors);
  }
}
