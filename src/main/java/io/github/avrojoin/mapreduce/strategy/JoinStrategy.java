package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.operator.match.Similar;
import io.github.avrojoin.planner.physical.StepPlan;
import java.io.IOException;

/** One way to run a join. All strategies yield the same rows and counts, in any order. */
public interface JoinStrategy {
  JobResult run(JoinPass pass) throws IOException;

  static JoinStrategy of(StepPlan plan) {
    return switch (plan.strategy()) {
      case REPARTITION ->
          plan.spec().condition() instanceof Similar similar
              ? new TrigramStrategy(similar)
              : new RepartitionStrategy();
      case BROADCAST -> new BroadcastStrategy();
      case MERGE -> new MergeStrategy();
      case AUTO -> throw new IllegalArgumentException("the planner has not chosen");
    };
  }
}
