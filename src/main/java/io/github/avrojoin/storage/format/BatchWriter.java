package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.batch.BatchSink;
import java.io.Closeable;

/** Writes batches to one file, and closes it. */
public interface BatchWriter extends BatchSink, Closeable {
  /** How many rows it has written. */
  long rows();
}
