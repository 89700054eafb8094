package io.github.avrojoin.mapreduce.strategy;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.planner.physical.StepPlan;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shuffles both tables by key. It suits tables of any size: no partition and no key has to fit in
 * memory. A Bloom filter can keep rows with no partner out of the shuffle, and hot keys can be
 * spread over all reducers.
 */
final class RepartitionStrategy implements JoinStrategy {
  @Override
  public JobResult run(JoinPass pass) throws IOException {
    StepPlan plan = pass.first();
    StepPlan.Shuffling shuffling = requireNonNull(plan.shuffle());
    double expansion =
        Stream.of(plan.left(), plan.right())
            .mapToDouble(side -> side.bytes() / (side.storedBytes() + 1.0))
            .max()
            .orElseThrow();

    List<WorkFile> filter =
        shuffling.bloomBytes() == 0 ? List.of() : BloomLogic.build(pass, shuffling);
    RepartitionLogic logic =
        new RepartitionLogic(plan.spec(), plan.buildSide(), shuffling, !filter.isEmpty());
    JobResult result =
        pass.runner()
            .run(
                pass.job("repartition", logic)
                    .sharing(filter)
                    .shuffling(
                        logic::shuffledValue,
                        shuffling.reducers(),
                        shuffling.keyOrder() ? 2 * expansion + 1 : expansion));
    result.stats().count(new JoinCounters.BloomUsed(plan.spec().step()), filter.size());
    return result;
  }
}
