package io.github.avrojoin.strategy;

import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.job.Batches;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.TooLargeException;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds one table in every mapper's memory and streams the other past it, so no row is shuffled. It
 * suits a small side of up to some hundred megabytes. Several such joins run in one pass. A first
 * job writes the table to files, once, so that all tasks number its rows alike and its bad rows
 * count once.
 */
public final class BroadcastStrategy implements JoinStrategy {
  /**
   * Each mapper sends a byte or two for each key that it hit. One reducer adds up about this many.
   */
  private static final long HITS_PER_REDUCER = 500_000_000;

  private static final long TYPICAL_SPLIT_BYTES = 256 << 20;

  @Override
  public Yield run(Pass pass) throws IOException {
    JobRunner runner = pass.runner();
    Yield all = new Yield();
    List<WorkFile> files = new ArrayList<>();
    List<ProbeWork.Step> steps = new ArrayList<>();
    long heapBytes = 0;
    long rows = 0;
    for (StepPlan plan : pass.steps()) {
      JoinRules rules = plan.rules();
      SourceTable table = plan.built().pick(pass.left(), pass.rights().get(steps.size()));
      long budget = runner.capacity().broadcastBudget() - heapBytes;
      Yield built =
          runner.run(
              new JobRequest("load " + table.name(), new BuildWork(rules, budget))
                  .reading(Pass.input(rules, plan.built()), table)
                  .writing(pass.sink()));
      if (built.notes().count(BuildWork.Size.HEAP_BYTES) > budget) {
        throw new TooLargeException(rules.step());
      }
      heapBytes += built.notes().count(BuildWork.Size.HEAP_BYTES);
      rows += built.notes().reading(Pass.input(rules, plan.built())).rows();
      int firstFile = files.size();
      built.parts(BuildWork.PAGES).forEach(part -> files.add(part.file()));
      steps.add(new ProbeWork.Step(rules, plan.built(), firstFile, files.size()));
      all.add(built);
    }
    Side streamed = pass.first().built().other();
    SourceTable table = pass.table(streamed);
    boolean groupsStrays =
        steps.stream().anyMatch(step -> step.rules().side(step.built().other()).unique());
    int reducers =
        (int) Math.min(64, 1 + table.bytes() / TYPICAL_SPLIT_BYTES * rows / HITS_PER_REDUCER);
    reducers =
        Math.max(
            reducers,
            runner.capacity().embedded() && rows > 4L * ProbeWork.SHARD_ROWS
                ? runner.capacity().slots()
                : 1);
    double expansion =
        groupsStrays ? 0.5 : Math.min(0.5, 3.0 * rows / Math.min(table.bytes() + 1, 32 << 20));
    return all.add(
        runner.run(
            new JobRequest(pass.describe("broadcast"), new ProbeWork(steps, reducers))
                .reading(Pass.input(pass.first().rules(), streamed), table)
                .writing(pass.sink())
                .sharing(files)
                .splitsOfAtLeast(runner.capacity().embedded() ? 1 : heapBytes)
                .shuffling(Batches.SCHEMA, reducers, expansion)));
  }
}
