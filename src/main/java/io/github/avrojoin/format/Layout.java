package io.github.avrojoin.format;

import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** How one file holds its rows: all that a task needs to read any part of it. */
public interface Layout extends Serializable {
  /** The record of the rows as they are read. */
  Schema schema();

  /** The offset of the first row or block. */
  long dataStart();

  /** Whether reading can start in the middle. */
  boolean splittable();

  /** Reads the rows that start within the slice. The reader closes the stream. */
  RowReader open(Slice slice, FSDataInputStream in, RejectSink rejects) throws IOException;

  /** The format and dialect, as {@code inspect} shows them: pairs of a label and its text. */
  Map<String, String> facts();
}
