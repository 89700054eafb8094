package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.row.RowSink;
import java.io.Closeable;

/** Writes encoded rows to one file, and closes it. */
public interface RowWriter extends RowSink, Closeable {
  /** How many rows it has written. */
  long rows();
}
