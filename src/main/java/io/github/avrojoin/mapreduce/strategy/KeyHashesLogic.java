package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeyHashes;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import org.apache.avro.Schema;

/** Collects the hashes of a table's keys. */
public record KeyHashesLogic(Schema rows, KeySpec key, long mostBytes) implements TaskLogic {
  private enum Result implements TaskStats.Statistic<KeyHashes> {
    HASHES
  }

  private enum Count implements TaskStats.Counter {
    KEYS
  }

  static KeyHashes collect(KeyScan scan, JobRunner runner) throws IOException {
    return run(scan, runner).find(Result.HASHES).orElseThrow();
  }

  /**
   * Whether it is sure that no key repeats. A table whose keys may not fit a task's memory is not
   * tried.
   */
  public static boolean provesUnique(SourceTable table, KeySpec key, JobRunner runner)
      throws IOException {
    if (table.bytes() > runner.capacity().taskBudget() / 4) {
      return false;
    }
    TaskStats found = run(KeyScan.of(table, key), runner);
    KeyHashes hashes = found.find(Result.HASHES).orElseThrow();
    return !hashes.hasOverflowed() && hashes.size() == found.count(Count.KEYS);
  }

  private static TaskStats run(KeyScan scan, JobRunner runner) throws IOException {
    return runner
        .run(
            new JobRequest(
                    "collect the keys of " + scan.table().name(),
                    new KeyHashesLogic(scan.rows(), scan.key(), runner.capacity().taskBudget()))
                .reading(InputId.ONLY, scan.table()))
        .stats();
  }

  @Override
  public void map(Task task) throws IOException {
    KeyHashes found = new KeyHashes(mostBytes);
    KeyEncoder encoder = new KeyEncoder(rows, key);
    Selection matchable = new Selection();
    task.scan(
        batch -> {
          Keys keys = encoder.encode(batch);
          found.addAll(keys.hashes(), keys.matchable(matchable));
          task.stats().count(Count.KEYS, matchable.size());
        });
    task.stats().add(Result.HASHES, found);
  }
}
