package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.Slice;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a slice as rows of its table's schema. */
public final class ScanReader implements Closeable {
  private final Slice slice;
  private final RowReader stored;
  private final @Nullable Splicer adapter;
  private final RowTransform.@Nullable Operator transforms;
  private final @Nullable HiddenValues hidden;
  private final Row adapted;
  private final Configuration conf;

  public ScanReader(TableScan scan, Slice slice, Configuration conf, RejectSink rejects)
      throws IOException {
    this.slice = slice;
    this.conf = conf;
    FileAdapter columns = new FileAdapter(scan, slice.file());
    Schema wanted = Records.project(scan.schema(), scan.columns());
    transforms = scan.transforms().isEmpty() ? null : RowTransform.bindAll(scan.transforms());
    adapted = new Row(wanted);
    FSDataInputStream in = slice.file().open(conf);
    try {
      stored = slice.file().layout().open(slice, columns.request(), in, rejects);
      adapter = columns.splice(stored.schema(), wanted).orElse(null);
      hidden = HiddenValues.of(wanted, slice.file(), stored);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** The next row, before it is {@link #transformed}; null after the last. */
  public @Nullable Row next() throws IOException {
    Row row;
    try {
      row = stored.next();
    } catch (IOException | RowFault e) {
      // A file that changes under the reader looks damaged, which it is not.
      slice.file().requireUnchanged(conf);
      throw e;
    }
    if (row == null || adapter == null) {
      return row;
    }
    try {
      adapted.wrap(adapter.apply(row));
      return hidden == null ? adapted : hidden.fill(adapted);
    } catch (MalformedRowException e) {
      throw new RowFault(slice.file().name(), stored.position(), 0, e.getMessage() + ".");
    }
  }

  /** What the scan's transforms make of a row; null if they drop it. */
  public @Nullable Row transformed(Row row) {
    return transforms == null ? row : transforms.apply(row);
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
