package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.BloomFilter;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.shuffle.Batches;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.UnionRows;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.HotKeys;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.PartitionJoin;
import io.github.avrojoin.operator.match.SortedJoin;
import io.github.avrojoin.operator.match.UngroupedKeys;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.planner.StepPlan;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in batches by hash partition, and joins each partition on its own. After the ordinary
 * partitions, each reducer has one for hot keys: their probe rows are dealt out in turn, and their
 * partners are copied to all. In key order, rows travel one by one instead, and Hadoop sorts them.
 *
 * @param filtered whether the first side file is a Bloom filter of the build side's keys
 */
record RepartitionLogic(JoinSpec spec, Side buildSide, StepPlan.Shuffling plan, boolean filtered)
    implements TaskLogic {
  private static final int BUILD = 0;
  private static final int PROBE = 1;
  private static final int UNGROUPED_KEYS = 2;

  Schema shuffledValue() {
    return plan.keyOrder()
        ? UnionRows.schema(spec.left().payload(), spec.right().payload())
        : Batches.SCHEMA;
  }

  @Override
  public void map(Task task, List<InputSlice> split) throws IOException {
    if (split.isEmpty()) {
      return;
    }
    Side side = split.get(0).input().side();
    int partitions = plan.partitions();
    int reducers = plan.reducers();
    Batches rows =
        task.batches(side, side == buildSide ? BUILD : PROBE, partitions + reducers, reducers);
    Batches ungrouped = task.batches(side, UNGROUPED_KEYS, partitions, reducers);
    JoinOperator operator =
        new JoinOperator(
            task,
            spec,
            HotKeys.NONE,
            task.outputs().result(),
            any ->
                (key, none) -> ungrouped.add(Hashes.among(Hashes.of(key), partitions), key, none));
    BloomFilter filter =
        filtered && side != buildSide
            ? task.shared(
                "bloom",
                BloomFilter.class,
                () -> JavaSerialization.read(task.openSideFile(0), BloomFilter.class, task.conf()))
            : null;
    HotKeys hot = new HotKeys(plan.hotKeys());
    // Each task starts each key at the first reducer. So that one sees a probe row if there is any,
    // and can account for the partners alone; and a second attempt deals exactly as the first did.
    int[] turns = new int[plan.hotKeys().size()];
    KeyExtractor extractor = operator.extractor(side);
    KeyedSink route =
        (key, row) -> {
          long hash = Hashes.of(extractor.equalPart());
          int hotKey = hot.find(key);
          if (filter != null && !filter.mayHold(hash)) {
            operator.emitter.ungrouped(side, key, row);
          } else if (hotKey < 0) {
            rows.add(Hashes.among(hash, partitions), key, row);
          } else if (side != buildSide) {
            rows.add(partitions + turns[hotKey], key, row);
            turns[hotKey] = (turns[hotKey] + 1) % reducers;
          } else {
            for (int reducer = 0; reducer < reducers; reducer++) {
              rows.add(partitions + reducer, key, row);
            }
          }
        };
    KeyedSink sender =
        plan.keyOrder() ? UnionRows.sender(task.shuffle(), side, task.index()) : route;
    for (InputSlice inputSlice : split) {
      operator.read(inputSlice, sender);
    }
    rows.flush();
    ungrouped.flush();
    operator.finish();
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    UngroupedKeys ungrouped = new UngroupedKeys(task.spill().shared(4));
    JoinOperator operator =
        new JoinOperator(
            task, spec, new HotKeys(plan.hotKeys()), task.outputs().result(), any -> ungrouped);
    long rows =
        plan.keyOrder()
            ? joinSorted(input, operator, task)
            : joinBatches(input, operator, ungrouped, task);
    task.stats().count(new JoinCounters.ReducerRows(spec.step(), task.index()), rows);
    operator.finish();
  }

  private long joinSorted(ShuffleReader input, JoinOperator operator, Task task)
      throws IOException {
    try (SortedJoin join = SortedJoin.of(buildSide, operator.emitter, task.spill())) {
      long rows = UnionRows.receive(input, join::accept);
      join.finish();
      return rows;
    }
  }

  private long joinBatches(
      ShuffleReader input, JoinOperator operator, UngroupedKeys ungrouped, Task task)
      throws IOException {
    PartitionJoin join = null;
    int partition = -1;
    long rows = 0;
    while (input.next()) {
      Batches.Batch batch = Batches.Batch.read(input);
      if (join == null || batch.partition() != partition) {
        finish(join, ungrouped, operator);
        partition = batch.partition();
        operator.emitter.setCopies(buildSide, partition > plan.partitions());
        join = new PartitionJoin(buildSide, operator.emitter, task.spill());
      }
      if (batch.section() == UNGROUPED_KEYS) {
        batch.forEach(ungrouped);
      } else {
        join.accept(batch.side(), batch.page(), batch.rows());
        rows += batch.rows();
      }
    }
    finish(join, ungrouped, operator);
    return rows;
  }

  private void finish(@Nullable PartitionJoin join, UngroupedKeys ungrouped, JoinOperator operator)
      throws IOException {
    if (join != null) {
      join.finish();
      ungrouped.reportTo(operator.emitter, buildSide.other());
    }
  }
}
