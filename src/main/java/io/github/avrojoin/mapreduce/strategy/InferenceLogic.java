package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.value.ColumnGuesses;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;

/**
 * Looks at every value of some text columns to find their types.
 *
 * @param fields their positions
 */
public record InferenceLogic(List<Integer> fields, boolean exactToo, ValueFormat valueFormat)
    implements TaskLogic {
  private enum Result implements TaskStats.Statistic<ColumnGuesses> {
    GUESSES
  }

  public ColumnGuesses run(SourceTable table, JobRunner runner) throws IOException {
    return runner
        .run(
            new JobRequest("infer the types of " + table.name(), this).reading(InputId.ONLY, table))
        .stats()
        .find(Result.GUESSES)
        .orElseThrow();
  }

  @Override
  public void map(Task task) throws IOException {
    ColumnGuesses guesses = new ColumnGuesses(fields, exactToo);
    task.scan(guesses.observer(valueFormat)::accept);
    task.stats().add(Result.GUESSES, guesses);
  }
}
