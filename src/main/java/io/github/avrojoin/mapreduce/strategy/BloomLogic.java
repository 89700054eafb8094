package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.data.key.BloomFilter;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;

/** Collects the keys of the build side in a Bloom filter. */
record BloomLogic(SideSpec side, int bytes) implements TaskLogic {
  private enum Result implements TaskStats.Statistic<BloomFilter> {
    FILTER
  }

  /** The filter's file; none if it was on trial and would stop too few rows. */
  static List<WorkFile> build(JoinPass pass, StepPlan.Shuffling shuffling) throws IOException {
    StepPlan plan = pass.first();
    SourceTable table = pass.table(plan.buildSide());
    JobRequest request =
        new JobRequest(
                "collect the keys of " + table.name(),
                new BloomLogic(plan.spec().side(plan.buildSide()), shuffling.bloomBytes()))
            .reading(JoinPass.input(plan.spec(), plan.buildSide()), table)
            .splitsOfAtLeast(8L * shuffling.bloomBytes());
    BloomFilter filter = pass.runner().run(request).stats().find(Result.FILTER).orElseThrow();
    if (shuffling.bloomOnTrial()
        && plan.estimate(plan.buildSide().other())
                .share(key -> filter.mayHold(Hashes.of(key.slice())))
            > 0.5) {
      return List.of();
    }
    return List.of(
        JavaSerialization.write(filter, pass.runner().newPath("bloom"), pass.runner().conf()));
  }

  @Override
  public void map(Task task) throws IOException {
    BloomFilter filter = new BloomFilter(bytes);
    KeyExtractor extractor = new KeyExtractor(side);
    task.scan(
        rows -> {
          Keys keys = extractor.keys(rows);
          long[] hashes = keys.hashes();
          for (int i = 0; i < rows.size(); i++) {
            if (keys.canMatch(i)) {
              filter.add(hashes[i]);
            }
          }
        });
    task.stats().add(Result.FILTER, filter);
  }
}
