package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of the row groups that start within a slice. */
final class ParquetReader implements BatchReader {
  private final Slice slice;
  private final FSDataInputStream in;
  private final Schema schema;
  private final GroupRows rows;
  private final List<Predicate<ParquetFile.Group>> filters;
  private final Iterator<ParquetFile.Group> groups;
  private ParquetFile.@Nullable Group group;
  private long groupBytes;
  private long skippedRows;
  private long bytesBegun;
  private boolean ended;

  ParquetReader(Slice slice, ParquetFile footer, ScanRequest request, FSDataInputStream in) {
    this.slice = slice;
    this.in = in;
    Schema whole = slice.file().layout().schema();
    schema = Records.project(whole, request.columns());
    filters = ColumnStatistics.rulingOut(request.predicates(), whole, footer);
    rows = new GroupRows(slice.file(), footer, request.columns(), in);
    groups =
        footer.groups.stream()
            .filter(each -> each.start() >= slice.from() && each.start() < slice.to())
            .toList()
            .iterator();
  }

  @Override
  public @Nullable Batch next() {
    return rows.rowsLeft() > 0 || nextGroup() ? rows.next(rows.rowsLeft()) : null;
  }

  private boolean nextGroup() {
    while (groups.hasNext()) {
      ParquetFile.Group next = groups.next();
      group = next;
      groupBytes = next.bytes();
      bytesBegun += groupBytes;
      if (next.rows() > 0 && filters.stream().noneMatch(filter -> filter.test(next))) {
        rows.start(next);
        return true;
      }
      skippedRows += next.rows();
    }
    ended = true;
    return false;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long firstRowIndex() {
    return requireNonNull(group).firstRow() + rows.firstRow();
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
        - (group == null || rows.rowsLeft() == 0
            ? 0
            : (long) ((double) groupBytes * rows.rowsLeft() / group.rows()));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      rows.close();
    }
  }
}
