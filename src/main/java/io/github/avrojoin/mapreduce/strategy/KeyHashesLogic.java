package io.github.avrojoin.mapreduce.strategy;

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
import java.io.IOException;
import org.apache.avro.Schema;

/** Collects the hashes of a table's keys. */
record KeyHashesLogic(Schema rows, KeySpec key, long mostBytes) implements TaskLogic {
  private enum Result implements TaskStats.Statistic<KeyHashes> {
    HASHES
  }

  static KeyHashes collect(KeyScan scan, JobRunner runner) throws IOException {
    return runner
        .run(
            new JobRequest(
                    "collect the keys of " + scan.table().name(),
                    new KeyHashesLogic(scan.rows(), scan.key(), runner.capacity().taskBudget()))
                .reading(InputId.ONLY, scan.table()))
        .stats()
        .find(Result.HASHES)
        .orElseThrow();
  }

  @Override
  public void map(Task task) throws IOException {
    KeyHashes found = new KeyHashes(mostBytes);
    KeyEncoder encoder = new KeyEncoder(rows, key);
    task.scan(
        batch -> {
          Keys keys = encoder.encode(batch);
          long[] hashes = keys.hashes();
          for (int row = 0; row < batch.size(); row++) {
            if (keys.canMatch(row)) {
              found.add(hashes[row]);
            }
          }
        });
    task.stats().add(Result.HASHES, found);
  }
}
