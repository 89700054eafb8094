package io.github.avrojoin.job;

import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.table.ScanReader;
import io.github.avrojoin.table.TableScan;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one piece as their table's scan gives them. Every other row is counted. */
public final class Rows implements Closeable {
  private static final int ROWS_BETWEEN_TICKS = 1 << 14;

  private final Task task;
  private final Piece piece;
  private final ScanReader reader;
  private long rows;
  private long rejected;
  private long filtered;
  private long reported;

  public Rows(Task task, Piece piece, TableScan scan, RejectSink rejects) throws IOException {
    this.task = task;
    this.piece = piece;
    reader =
        new ScanReader(
            scan,
            piece.slice(),
            task.conf(),
            (fault, text) -> {
              rejects.reject(fault, text);
              if (++rejected % ROWS_BETWEEN_TICKS == 0) {
                task.tick();
              }
            });
  }

  /**
   * The next row, valid until the next call. The first null closes the piece, and must be the last
   * call.
   */
  public @Nullable Row next() throws IOException {
    try {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        if (++rows % ROWS_BETWEEN_TICKS == 0) {
          advance();
        }
        Row kept = reader.transformed(row);
        if (kept != null) {
          return kept;
        }
        filtered++;
      }
    } catch (RowFault fault) {
      task.blame(piece);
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
    filtered += reader.skippedRows();
    task.read(piece, reader.extent());
    task.notes().read(piece.input(), new Notes.Reading(rows + rejected, rejected, filtered));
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
