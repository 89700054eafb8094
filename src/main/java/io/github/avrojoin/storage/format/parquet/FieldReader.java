package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Vector;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads one field of a row group, for a batch of rows at a time. */
interface FieldReader extends Closeable {
  void start(FSDataInputStream file, long fileLength, ParquetFile.Group group) throws IOException;

  /** How many rows the next batch may have: from one up to so many. */
  int available(int most) throws IOException;

  /** About how many bytes the field has in each of those rows. */
  long weight() throws IOException;

  /** The field of the next rows, valid until the next call of {@link #available}. */
  Vector read(int rows) throws IOException;

  /** Passes over the next rows, at no cost unless later ones are read. */
  void pass(int rows);

  static FieldReader of(
      Nesting part, Schema type, ValueDecoders.Calendars calendars, PageBuffers buffers) {
    return (part instanceof Nesting.Maybe maybe ? maybe.value() : part) instanceof Nesting.Leaf leaf
        ? new FlatReader(new ColumnReader(leaf, type, calendars, buffers), type.isNullable())
        : new NestedReader(part, type, new Assemblers(calendars, buffers));
  }
}
