package io.github.avrojoin.strategy;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.plan.StepPlan;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shuffles both tables by key. It suits tables of any size: no bucket and no key has to fit in
 * memory. A Bloom filter can keep hopeless rows out of the shuffle, and hot keys can be spread over
 * all reducers.
 */
public final class RepartitionStrategy implements JoinStrategy {
  @Override
  public Yield run(Pass pass) throws IOException {
    StepPlan plan = pass.first();
    StepPlan.Shuffling shuffling = requireNonNull(plan.shuffle());
    double expansion =
        Stream.of(plan.left(), plan.right())
            .mapToDouble(side -> side.bytes() / (side.storedBytes() + 1.0))
            .max()
            .orElseThrow();

    List<WorkFile> filter =
        shuffling.bloomBytes() == 0 ? List.of() : BloomWork.build(pass, shuffling);
    RepartitionWork work =
        new RepartitionWork(plan.rules(), plan.built(), shuffling, !filter.isEmpty());
    Yield yielded =
        pass.runner()
            .run(
                pass.job("repartition", work)
                    .sharing(filter)
                    .shuffling(
                        work.shuffledValue(),
                        shuffling.reducers(),
                        shuffling.keyOrder() ? 2 * expansion + 1 : expansion));
    yielded.notes().count(new JoinCounters.BloomUsed(plan.rules().step()), filter.size());
    return yielded;
  }
}
