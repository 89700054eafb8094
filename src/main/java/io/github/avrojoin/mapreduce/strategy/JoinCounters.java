package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;

/** The keys under which the tasks of each join report to the driver. */
public final class JoinCounters {
  /** What became of a step's rows and keys. */
  public record Stats(int step) implements TaskStats.Statistic<JoinStats> {}

  /** The rows that one reducer of a step received. */
  public record ReducerRows(int step, int reducer) implements TaskStats.Counter {}

  /** One if a step's Bloom filter was used. */
  public record BloomUsed(int step) implements TaskStats.Counter {}

  private JoinCounters() {}
}
