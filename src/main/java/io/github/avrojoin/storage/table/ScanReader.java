package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a slice as rows of its table's schema. */
public final class ScanReader implements Closeable {
  private final Slice slice;
  private final BatchReader stored;
  private final Projection adapter;
  private final RowTransform.Operator transforms;
  private final Configuration conf;

  public ScanReader(TableScan scan, Slice slice, Configuration conf, RejectSink rejects)
      throws IOException {
    this.slice = slice;
    this.conf = conf;
    FileAdapter columns = new FileAdapter(scan, slice.file());
    transforms = RowTransform.bindAll(scan.transforms());
    FSDataInputStream in = slice.file().open(conf);
    try {
      stored = slice.file().layout().open(slice, columns.request(), in, rejects);
      adapter = columns.projection(stored);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** The next rows, before they are {@link #transformed}; null after the last. */
  public @Nullable Batch next() throws IOException {
    Batch rows;
    try {
      rows = stored.next();
    } catch (IOException | RowFault e) {
      // A file that changes under the reader looks damaged, which it is not.
      slice.file().requireUnchanged(conf);
      throw e;
    }
    try {
      return rows == null ? null : adapter.apply(rows);
    } catch (MalformedRowException e) {
      throw new RowFault(slice.file().name(), stored.position(), 0, e.getMessage() + ".");
    }
  }

  /**
   * The first rows that the scan's transforms make of a batch, at least one; null if they make
   * none.
   */
  public @Nullable Batch transformed(Batch rows) {
    Batch first = transforms.apply(rows);
    return first.size() > 0 ? first : moreTransformed();
  }

  /** The same for the rest, which must be taken before the next batch is read. */
  public @Nullable Batch moreTransformed() {
    Batch rows = transforms.more();
    while (rows != null && rows.size() == 0) {
      rows = transforms.more();
    }
    return rows;
  }

  /** How many rows its arrays have added. */
  public long unnestedRows() {
    return transforms.gained();
  }

  /** How many rows the file's reader has passed over by the scan's predicates. */
  public long skippedRows() {
    return stored.skippedRows();
  }

  public Extent extent() {
    return new Extent(
        slice.file().name(),
        slice.from(),
        slice.to(),
        stored.start(),
        stored.position(),
        stored.reachedEnd(),
        stored.repeatedHeaders());
  }

  public long consumed() throws IOException {
    return stored.consumed();
  }

  /** Throws if the file has changed since its table was listed. */
  @Override
  public void close() throws IOException {
    stored.close();
    slice.file().requireUnchanged(conf);
  }
}
