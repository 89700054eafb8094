package io.github.avrojoin.mapreduce.strategy;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.Similar;
import io.github.avrojoin.operator.match.TrigramOrder;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.Map;

/**
 * The repartition of a join by similarity, for tables of any size. One job shuffles the keys alone
 * by their rarest trigrams, and finds the similar pairs (Vernica, Carey and Li, SIGMOD 2010). A
 * second brings each left row together with its pairs, and a third with their right rows.
 */
record TrigramStrategy(Similar condition) implements JoinStrategy {
  private static final int MOST_PARTITIONS = 2048;

  @Override
  public JobResult run(JoinPass pass) throws IOException {
    JobRunner runner = pass.runner();
    StepPlan plan = pass.first();
    JoinSpec spec = plan.spec();
    StepPlan.Shuffling shuffling = requireNonNull(plan.shuffle());
    JobResult all = new JobResult();

    JobResult paired = runner.run(pairing(pass));
    all.stats()
        .count(
            TaskStats.Common.SHUFFLED_BYTES, paired.stats().count(TaskStats.Common.SHUFFLED_BYTES));
    SourceTable pairs =
        runner.take(
            paired,
            Channel.RESULT,
            "the similar texts",
            WriteSpec.internal(SimilarPairsLogic.PAIR));

    WriteSpec linkRows = WriteSpec.internal(LinkLogic.linksOf(spec));
    ShuffleSize size =
        ShuffleSize.of(plan.left().bytes() + 2 * pairs.bytes(), shuffling.reducers(), runner);
    JobResult linked =
        runner.run(
            new JobRequest(
                    "link " + pass.left().name() + " to its similar texts",
                    new LinkLogic(spec, size.partitions(), size.reducers()))
                .reading(InputId.ONLY, pairs)
                .reading(JoinPass.input(spec, Side.LEFT), pass.left())
                .writing(pass.sink().handingOver(linkRows))
                .shuffling(PageSender::schema, size.reducers(), ShuffleSize.TYPICAL_EXPANSION));
    SourceTable links = runner.take(linked, Channel.RESULT, pass.left().name(), linkRows);

    return all.add(linked)
        .add(
            runner.run(
                new JobRequest(
                        pass.describe("repartition"),
                        new LinkJoinLogic(spec, shuffling.partitions(), shuffling.reducers()))
                    .reading(InputId.ONLY, links)
                    .reading(JoinPass.input(spec, Side.RIGHT), pass.table(Side.RIGHT))
                    .writing(pass.sink())
                    .shuffling(
                        PageSender::schema, shuffling.reducers(), ShuffleSize.TYPICAL_EXPANSION)));
  }

  private JobRequest pairing(JoinPass pass) throws IOException {
    StepPlan plan = pass.first();
    JoinSpec spec = plan.spec();
    Capacity capacity = pass.runner().capacity();
    TrigramOrder.Sample sample = new TrigramOrder.Sample(spec.equalParts());
    for (Side side : Side.values()) {
      KeyExtractor extractor = new KeyExtractor(spec.side(side));
      Sampler.sample(
          pass.table(side),
          Sampler.PLACES,
          pass.runner().conf(),
          rows -> {
            Keys keys = extractor.keys(rows);
            for (int i = 0; i < keys.size(); i++) {
              if (keys.canMatch(i)) {
                sample.add(keys.key(i, new ByteSlice()));
              }
            }
          });
    }
    // A key goes once to each partition that has a trigram of its prefix, so there are as few as
    // will fit.
    double copies = 1 + sample.meanSize() * (1 - condition.threshold());
    long indexBytes = plan.right().heapBytes();
    long wanted =
        indexBytes <= capacity.taskBudget()
            ? 0
            : (long) (copies * indexBytes / (capacity.taskBudget() + 1));
    int reducers =
        pass.firstOptions()
            .reducers()
            .orElse(
                capacity.reducersFor(
                    (long) (copies * (plan.left().bytes() + plan.right().bytes()))));
    int partitions = (int) (Math.min(MOST_PARTITIONS, wanted) / reducers + 1) * reducers;
    return pass.job(
            "trigrams",
            new SimilarPairsLogic(spec, condition, sample.order(), partitions, reducers))
        .writing(
            Sink.of(
                Map.of(
                    Channel.RESULT, Channel.of(WriteSpec.internal(SimilarPairsLogic.PAIR), false))))
        .shuffling(
            PageSender::schema,
            reducers,
            Math.min(copies, partitions) * ShuffleSize.TYPICAL_EXPANSION);
  }
}
