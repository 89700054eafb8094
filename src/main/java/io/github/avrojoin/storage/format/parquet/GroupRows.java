package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Span;
import io.github.avrojoin.data.batch.SpanSource;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RowFault;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Goes through some fields of a row group in batches. A field is decoded only for the batches in
 * which someone asks for it.
 */
final class GroupRows implements SpanSource, Closeable {
  private final DataFile file;
  private final ParquetFile footer;
  private final List<Integer> columns;
  private final FSDataInputStream in;

  /** Those who may have to read its rows again, which they can only until it closes. */
  private final List<Closeable> borrowers = new ArrayList<>();

  private final PageBuffers buffers = PageBuffers.take();
  private final FieldReader[] fields;
  private final @Nullable Vector[] decoded;

  /** For each field whose values all have about one size, that size; else -1. */
  private final int[] widths;

  private final Batch batch;
  private ParquetFile.@Nullable Group group;
  private long firstRow;
  private int size;
  private long weight;

  /** After a failure the decoders are out of step, so whoever goes on meets it again. */
  private @Nullable RuntimeException failure;

  private boolean closed;

  /** {@code columns} are positions in the file's schema. The stream stays the caller's. */
  GroupRows(DataFile file, ParquetFile footer, List<Integer> columns, FSDataInputStream in) {
    this.file = file;
    this.footer = footer;
    this.columns = columns;
    this.in = in;
    fields = new FieldReader[columns.size()];
    decoded = new Vector[fields.length];
    widths = new int[fields.length];
    batch = new Batch(fields.length);
    for (int i = 0; i < fields.length; i++) {
      int column = columns.get(i);
      fields[i] =
          FieldReader.of(
              footer.root.parts().get(column),
              file.layout().schema().getFields().get(column).schema(),
              footer.calendars,
              buffers);
      widths[i] =
          fields[i] instanceof FlatReader flat
              ? PlainValues.width(flat.column().leaf().type())
              : -1;
      batch.set(i, new Span(this, i));
    }
  }

  /** Moves to just before a row group's first row. */
  void start(ParquetFile.Group next) {
    group = next;
    firstRow = 0;
    size = 0;
    try {
      for (FieldReader field : fields) {
        field.start(in, file.length(), next);
      }
    } catch (IOException | RuntimeException e) {
      throw fault(e);
    }
  }

  /** The group's rows after the current batch. */
  long rowsLeft() {
    return group == null ? 0 : group.rows() - firstRow - size;
  }

  /** The place of the current batch's first row in its group. */
  long firstRow() {
    return firstRow;
  }

  /** The next rows: at least one, and at most so many. */
  Batch next(long most) {
    requireSound();
    int rows = (int) Math.min(Batch.rowsFor(fields.length), most);
    try {
      weight = 0;
      for (int i = 0; i < fields.length; i++) {
        if (decoded[i] == null) {
          fields[i].pass(size);
        }
        decoded[i] = null;
        rows = fields[i].available(rows);
        weight += fields[i].weight();
      }
    } catch (IOException | RuntimeException e) {
      throw fault(e);
    }
    firstRow += size;
    size = (int) Math.min(rows, Batch.MOST_BYTES / Math.max(1, weight) + 1);
    return batch.reset(size);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector field(int field) {
    Vector values = decoded[field];
    if (values == null) {
      requireSound();
      try {
        values = fields[field].read(size);
      } catch (IOException | RuntimeException e) {
        throw fault(e);
      }
      decoded[field] = values;
    }
    return values;
  }

  @Override
  public int longestRow() {
    long bytes = 0;
    for (int i = 0; i < fields.length; i++) {
      bytes += widths[i] < 0 ? field(i).flat().longest() : Math.max(Long.BYTES, widths[i]);
    }
    return (int) Math.min(Integer.MAX_VALUE, bytes);
  }

  /** It is an estimate, so that it decodes nothing. */
  @Override
  public long bytes() {
    return weight * size;
  }

  /**
   * What to tell of a failure to read the current row group. A damaged page can make a decoder fail
   * in any way.
   */
  RuntimeException fault(Exception e) {
    failure = explain(e);
    return failure;
  }

  private RuntimeException explain(Exception e) {
    long at = group == null ? 0 : group.start();
    if (e instanceof PageContent.NoRoomException large) {
      return Problem.failed(
          Message.of(
              "{} has a Parquet page of which {} must be held at once, and the heap has no room for"
                  + " that. Give it more: -Xmx in JAVA_OPTS, or mapreduce.map.memory.mb on a"
                  + " cluster.",
              Display.visible(file.name()),
              Display.size(large.bytes)));
    }
    if (e instanceof Problem problem) {
      return new RowFault(file.name(), at, 0, problem.message());
    }
    return new RowFault(
        file.name(),
        at,
        0,
        "the Parquet row group at byte "
            + at
            + " is corrupt or cannot be read: "
            + Display.visible(
                Display.cut(
                    e instanceof MalformedRowException
                        ? String.valueOf(e.getMessage())
                        : FileSystems.reason(e).replaceFirst("^T\\w+Exception: ", ""),
                    200))
            + ".");
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      for (Closeable borrower : failure == null ? List.copyOf(borrowers) : List.<Closeable>of()) {
        borrower.close();
      }
    } finally {
      for (FieldReader field : fields) {
        field.close();
      }
      buffers.release();
    }
  }

  private void requireSound() {
    if (failure != null) {
      throw failure;
    }
  }

  ParquetFile footer() {
    return footer;
  }

  ParquetFile.Group group() {
    return requireNonNull(group);
  }

  /** How the file stores a field. */
  Nesting part(int field) {
    return footer.root.parts().get(columns.get(field));
  }

  Schema type(int field) {
    return file.layout().schema().getFields().get(columns.get(field)).schema();
  }

  List<Closeable> borrowers() {
    return borrowers;
  }

  /** Another reader of some of its fields. */
  GroupRows again(List<Integer> some) {
    return new GroupRows(file, footer, some.stream().map(columns::get).toList(), in);
  }

  ChunkPages pages(ColumnMetaData chunk) {
    return new ChunkPages(in, file.length(), chunk, buffers.stored);
  }
}
