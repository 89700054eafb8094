package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of the row groups that start within a slice. */
final class ParquetReader implements RowReader {
  static final int BATCH_BYTES = 256 << 10;
  private static final int BATCH_ROWS = 512;

  private final Slice slice;
  private final FSDataInputStream in;
  private final Schema schema;
  private final FieldReader[] fields;
  private final FieldValues[] values;

  /** Rows are put together in batches and field by field, in loops that each see one column. */
  private final int[] starts = new int[BATCH_ROWS];

  private final int[] ends = new int[BATCH_ROWS];
  private final ByteSlice view = new ByteSlice();
  private int batchRows;
  private int nextRow;
  private final List<ColumnReader> columns;
  private final List<RowGroupFilter> filters;
  private final Iterator<RowGroup> groups;
  private final Row row;
  private final ByteBuilder encoded = new ByteBuilder();

  /** For each row group of the file, the rows up to its end. */
  private final IdentityHashMap<RowGroup, Long> rowsThrough = new IdentityHashMap<>();

  private long rowsThroughGroup;
  private @Nullable RowGroup group;
  private long rowsLeft;
  private long skippedRows;
  private long bytesBegun;
  private boolean ended;

  ParquetReader(Slice slice, ScanRequest request, FSDataInputStream in) throws IOException {
    this.slice = slice;
    this.in = in;
    DataFile file = slice.file();
    FileMetaData metadata = Footer.read(file.name(), file.length(), in);
    Nesting.Group root = NestingParser.parse(metadata.getSchema());
    Schema whole = file.layout().schema();
    schema = Records.project(whole, request.columns());
    row = new Row(schema);
    Assemblers assemblers = new Assemblers(ValueDecoders.Calendars.of(metadata));
    fields =
        request.columns().stream()
            .map(
                field ->
                    assemblers.of(root.parts().get(field), whole.getFields().get(field).schema()))
            .map(
                field ->
                    field instanceof FieldReader column ? column : FieldReader.assembling(field))
            .toArray(FieldReader[]::new);
    values = new FieldValues[fields.length];
    long rows = 0;
    for (RowGroup each : metadata.getRow_groups()) {
      rows += each.getNum_rows();
      rowsThrough.put(each, rows);
    }
    columns = assemblers.columns();
    filters = RowGroupFilter.of(request.predicates(), whole, root, metadata);
    groups =
        metadata.getRow_groups().stream()
            .filter(each -> start(each) >= slice.from() && start(each) < slice.to())
            .iterator();
  }

  private long start(RowGroup of) {
    return Footer.start(of, slice.file().length());
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (nextRow == batchRows && !nextBatch()) {
      return null;
    }
    rowsLeft--;
    return row.wrap(view.set(encoded.array(), starts[nextRow], ends[nextRow++]));
  }

  private void assemble() throws IOException {
    int rows = (int) Math.min(BATCH_ROWS, rowsLeft);
    for (FieldReader field : fields) {
      rows = Math.min(rows, field.available());
    }
    Arrays.fill(ends, 0, rows, FieldValues.SPARE_BYTES);
    for (int i = 0; i < fields.length; i++) {
      values[i] = fields[i].take(rows);
      values[i].addSizes(ends, rows);
    }
    int size = 0;
    for (int i = 0; i < rows; i++) {
      starts[i] = size;
      size = Math.addExact(size, ends[i]);
      ends[i] = starts[i];
    }
    byte[] batch = encoded.reserve(size);
    for (FieldValues field : values) {
      field.appendTo(batch, ends, rows);
    }
    batchRows = rows;
    nextRow = 0;
  }

  private boolean nextBatch() {
    try {
      if (rowsLeft == 0 && !nextGroup()) {
        return false;
      }
      assemble();
      return true;
    } catch (Problem e) {
      throw new RowFault(slice.file().name(), group == null ? 0 : start(group), 0, e.message());
    } catch (IOException | RuntimeException e) {
      // A damaged page can make a decoder fail in any way.
      long at = group == null ? 0 : start(group);
      throw new RowFault(
          slice.file().name(),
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
  }

  private boolean nextGroup() {
    if (!columns.stream().allMatch(ColumnReader::isExhausted)) {
      throw new MalformedRowException("a column has more values than its row group has rows");
    }
    while (groups.hasNext()) {
      RowGroup next = groups.next();
      group = next;
      bytesBegun += size(next);
      if (next.getNum_rows() == 0 || filters.stream().anyMatch(filter -> filter.rulesOut(next))) {
        skippedRows += next.getNum_rows();
        continue;
      }
      rowsLeft = next.getNum_rows();
      rowsThroughGroup = requireNonNull(rowsThrough.get(next));
      for (ColumnReader column : columns) {
        column.start(
            in,
            slice.file().length(),
            next.getColumns().get(column.leaf().column()).getMeta_data());
      }
      return true;
    }
    ended = true;
    return false;
  }

  private static long size(RowGroup of) {
    return of.getColumns().stream()
        .mapToLong(chunk -> chunk.getMeta_data().getTotal_compressed_size())
        .sum();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long rowIndex() {
    return rowsThroughGroup - rowsLeft - 1;
  }

  @Override
  public long skippedRows() {
    return skippedRows;
  }

  @Override
  public long start() {
    return slice.from();
  }

  @Override
  public long position() {
    return ended ? slice.to() : slice.from();
  }

  @Override
  public long consumed() {
    return bytesBegun
        - (group == null || rowsLeft == 0
            ? 0
            : (long) ((double) size(group) * rowsLeft / group.getNum_rows()));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
