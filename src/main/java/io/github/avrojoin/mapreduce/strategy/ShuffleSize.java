package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.table.SourceTable;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The reducers and partitions of a job that groups or sorts rows or keys. Each reducer has equally
 * many.
 */
record ShuffleSize(int reducers, int partitions) {
  /** Compressed files and text both grow or shrink to about this when encoded with their keys. */
  static final double TYPICAL_EXPANSION = 2.5;

  private static final long PARTITION_BYTES = 2 << 20;
  private static final int MOST_PARTITIONS = 2048;

  static ShuffleSize of(long bytes, JobRunner runner) {
    return of(bytes, runner.conf().getInt(MRJobConfig.NUM_REDUCES, 1), runner);
  }

  static ShuffleSize of(long bytes, int leastReducers, JobRunner runner) {
    int reducers = Math.max(runner.capacity().reducersFor(bytes), leastReducers);
    long wanted =
        Math.min(
            MOST_PARTITIONS,
            bytes / Math.min(PARTITION_BYTES, runner.capacity().taskBudget() / 2 + 1));
    return new ShuffleSize(reducers, (int) (wanted / reducers + 1) * reducers);
  }

  /**
   * A guess at what is shuffled for each stored byte, from the share of the columns that is read.
   */
  static double expansion(SourceTable table) {
    return TYPICAL_EXPANSION
        * Math.min(1, (table.scan().output().getFields().size() + 1.0) / table.columns().size());
  }

  /** A guess at the size of a stage's rows, from the tables that they will be made of. */
  static long guess(Stage stage) {
    return stage
        .asTable()
        .map(table -> (long) (table.bytes() * expansion(table)))
        .orElseGet(() -> stage.inputs().stream().mapToLong(ShuffleSize::guess).sum());
  }
}
