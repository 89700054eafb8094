package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;
import org.jspecify.annotations.Nullable;

/** The keys under which the tasks of each join report to the driver. */
public final class JoinCounters {
  /** What became of a step's rows and keys. */
  public record Stats(int step) implements TaskStats.Statistic<JoinStats> {
    /** Written out, since linking a record's own costs every start several milliseconds. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Stats that && step == that.step;
    }

    @Override
    public int hashCode() {
      return step;
    }
  }

  /** The rows that one reducer of a step received. */
  public record ReducerRows(int step, int reducer) implements TaskStats.Counter {}

  /** One if a step's Bloom filter was used. */
  public record BloomUsed(int step) implements TaskStats.Counter {}

  private JoinCounters() {}
}
