package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Row;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The batches of a reader that parses one row after another into Avro's encoding. */
public final class RowBatches implements BatchReader {
  private final RowReader rows;
  private final @Nullable HiddenColumn wanted;
  private final RowBatcher batcher;
  private final Flat hidden = new Flat();
  private long firstRowIndex;
  private boolean ended;

  public RowBatches(RowReader rows, ScanRequest request) {
    this.rows = rows;
    wanted = request.hidden();
    batcher = new RowBatcher(rows.schema());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    hidden.reset(wanted == null ? 0 : Batch.MOST_ROWS, false);
    while (!ended && !batcher.isFull()) {
      Row row = rows.next();
      ended = row == null;
      if (row != null) {
        int place = batcher.add(row.bytes());
        firstRowIndex = place == 0 ? rows.rowIndex() : firstRowIndex;
        if (wanted == HiddenColumn.TEXT) {
          hidden.setBytes(place, rows.text());
        } else if (wanted == HiddenColumn.ABSENT) {
          rows.absent().write(hidden.start(place));
          hidden.end(place);
        }
      }
    }
    hidden.truncate(Math.min(hidden.size(), batcher.size()));
    return batcher.size() == 0 ? null : batcher.take();
  }

  @Override
  public Schema schema() {
    return rows.schema();
  }

  @Override
  public long skippedRows() {
    return rows.skippedRows();
  }

  @Override
  public long start() {
    return rows.start();
  }

  @Override
  public long position() {
    return rows.position();
  }

  @Override
  public long consumed() throws IOException {
    return rows.consumed();
  }

  @Override
  public boolean reachedEnd() {
    return rows.reachedEnd();
  }

  @Override
  public long repeatedHeaders() {
    return rows.repeatedHeaders();
  }

  @Override
  public long firstRowIndex() {
    return firstRowIndex;
  }

  @Override
  public Flat hidden() {
    return hidden;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
