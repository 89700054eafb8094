package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.table.ScanReader;
import io.github.avrojoin.storage.table.TableScan;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one slice as their table's scan gives them. Every other row is counted. */
public final class SliceReader implements Closeable {
  private static final int ROWS_BETWEEN_TICKS = 1 << 14;

  private final Task task;
  private final InputSlice inputSlice;
  private final ScanReader reader;
  private long rows;
  private long rejected;
  private long kept;
  private long reported;

  SliceReader(Task task, InputSlice inputSlice, TableScan scan, RejectSink rejects)
      throws IOException {
    this.task = task;
    this.inputSlice = inputSlice;
    reader =
        new ScanReader(
            scan,
            inputSlice.slice(),
            task.conf(),
            (fault, text) -> {
              rejects.reject(fault, text);
              if (++rejected % ROWS_BETWEEN_TICKS == 0) {
                task.tick();
              }
            });
  }

  /**
   * The next rows, at least one and valid until the next call. The first null closes the slice, and
   * must be the last call.
   */
  public @Nullable Batch next() throws IOException {
    try {
      Batch made = reader.moreTransformed();
      for (Batch read; made == null && (read = reader.next()) != null; ) {
        advance();
        rows += read.size();
        made = reader.transformed(read);
      }
      if (made != null) {
        kept += made.size();
        return made;
      }
    } catch (RowFault fault) {
      task.blame(inputSlice);
      throw fault;
    }
    finish();
    return null;
  }

  private void advance() throws IOException {
    long consumed = reader.consumed();
    task.advance(consumed - reported);
    reported = consumed;
  }

  private void finish() throws IOException {
    advance();
    rows += reader.skippedRows();
    long filtered = rows + reader.unnestedRows() - kept;
    task.read(inputSlice, reader.extent());
    task.stats()
        .read(
            inputSlice.input(),
            new TaskStats.ScanCounts(rows + rejected, rejected, filtered, reader.unnestedRows()));
    task.counter("rows read", rows + rejected);
    task.counter("rows rejected", rejected);
    task.counter("rows filtered", filtered);
    close();
    task.closed(this);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
