package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.RowSink;
import java.io.IOException;
import java.util.List;

/**
 * Writes a table's rows as they are: the whole of a conversion, since readers and writers share one
 * encoding.
 */
public record CopyWork() implements Work {
  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    RowSink result = task.outputs().result();
    for (Piece piece : split) {
      Rows rows = task.open(piece);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        result.accept(row.bytes());
      }
    }
  }
}
