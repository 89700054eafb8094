package io.github.avrojoin.strategy;

import io.github.avrojoin.job.InputId;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.ColumnGuesses;
import io.github.avrojoin.value.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Looks at every value of some text columns to find their types.
 *
 * @param fields their positions
 */
public record InferWork(List<Integer> fields, boolean exactToo, Spelling spelling) implements Work {
  private enum Result implements Notes.Statistic<ColumnGuesses> {
    GUESSES
  }

  public ColumnGuesses run(SourceTable table, JobRunner runner) throws IOException {
    return runner
        .run(
            new JobRequest("infer the types of " + table.name(), this).reading(InputId.ONLY, table))
        .notes()
        .find(Result.GUESSES)
        .orElseThrow();
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    ColumnGuesses guesses = new ColumnGuesses(fields, exactToo);
    Consumer<Row> observer = guesses.observer(spelling);
    for (Piece piece : split) {
      Rows rows = task.open(piece);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        observer.accept(row);
      }
    }
    task.notes().add(Result.GUESSES, guesses);
  }
}
