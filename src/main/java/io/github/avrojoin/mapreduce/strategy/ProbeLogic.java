package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.Hits;
import io.github.avrojoin.operator.match.HotKeys;
import io.github.avrojoin.operator.match.IndexJoin;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeysSink;
import io.github.avrojoin.operator.match.RowIndex;
import io.github.avrojoin.operator.match.UngroupedKeys;
import io.github.avrojoin.operator.stats.AscendingKeys;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Streams rows through a chain of broadcast tables. The mappers write the matches. They send the
 * reducers only how often each key was hit, from which those account for the broadcast rows and
 * write the unmatched ones.
 *
 * @param provesByOrder whether the first step's keys without a partner are only compared with their
 *     neighbours, and not sent
 * @param partitions those of each step, among which keys without a partner are spread. The first of
 *     each reducer also has its hits.
 */
record ProbeLogic(List<Step> steps, boolean provesByOrder, int reducers, int partitions)
    implements TaskLogic {
  /** The order of the first step's keys without a partner. */
  enum Order implements TaskStats.Statistic<AscendingKeys> {
    OF_UNMATCHED
  }

  /** The reducers divide a table's rows among them in shards of this many. */
  static final int SHARD_ROWS = 1 << 16;

  private static final int HITS = 0;
  private static final int UNGROUPED_KEYS = 1;

  /** A step and its table. */
  record Step(JoinSpec spec, Side buildSide, RowCodec codec, BroadcastTable table)
      implements Serializable {
    RowIndex index(Task task) throws IOException {
      return task.shared(
          "table " + spec.step(), RowIndex.class, () -> RowIndex.of(spec, table.pages(task)));
    }
  }

  @Override
  public double mapShare() {
    return 0.95;
  }

  @Override
  public void map(Task task) throws IOException {
    PageSender hits = task.sender(Side.LEFT, HITS, steps.size() * partitions, reducers);
    PageSender ungrouped =
        task.sender(Side.LEFT, UNGROUPED_KEYS, steps.size() * partitions, reducers);
    JoinOperator[] chain = new JoinOperator[steps.size()];
    IndexJoin[] joins = new IndexJoin[steps.size()];
    Side probeSide = steps.get(0).buildSide().other();
    AscendingKeys order = new AscendingKeys(steps.get(0).spec().observed().hasText());
    KeysSink inOrder =
        (keys, rows) -> {
          order.add(keys, rows);
          chain[0].emitter.keyObserver().sample(probeSide, keys, rows);
        };
    for (int i = chain.length - 1; i >= 0; i--) {
      Step step = steps.get(i);
      KeysSink unmatched =
          i == 0 && provesByOrder
              ? inOrder
              : RepeatsLogic.sending(ungrouped, i * partitions, partitions);
      BatchSink next =
          i + 1 == chain.length
              ? task.outputs().result()
              : chain[i + 1].probingAfterStep(joins[i + 1]);
      chain[i] = new JoinOperator(task, step.spec(), HotKeys.NONE, next, any -> unmatched);
      joins[i] = new IndexJoin(step.index(task), step.buildSide(), step.codec(), chain[i].emitter);
    }
    BatchSink probe = chain[0].probing(probeSide, joins[0]);
    while (task.nextSplit()) {
      task.scanSplit(probe);
      order.endRun();
    }
    task.stats().add(Order.OF_UNMATCHED, order);
    for (int i = 0; i < chain.length; i++) {
      send(joins[i].hits(), i * partitions, hits);
      chain[i].finish();
    }
    hits.flush();
    ungrouped.flush();
  }

  private void send(Hits hits, int firstPartition, PageSender sender) throws IOException {
    ByteBuilder counts = new ByteBuilder();
    for (int shard = 0; (long) shard * SHARD_ROWS < hits.size(); shard++) {
      counts.clear();
      hits.writeTo(shard * SHARD_ROWS, endOfShard(shard, hits), counts);
      if (counts.length() > 0) {
        sender.add(firstPartition + shard % reducers, new ByteSlice(), counts.slice());
      }
    }
  }

  private static int endOfShard(int shard, Hits hits) {
    return (int) Math.min(hits.size(), (shard + 1L) * SHARD_ROWS);
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    ShuffledPage page = ShuffledPage.next(input);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      JoinOperator own = JoinOperator.grouped(task, step.spec());
      IndexJoin join = new IndexJoin(step.index(task), step.buildSide(), step.codec(), own.emitter);
      UngroupedKeys ungrouped = new UngroupedKeys(task.spill());
      for (int partition = -1;
          page != null && page.partition() / partitions == i;
          page = ShuffledPage.next(input)) {
        if (page.partition() != partition) {
          ungrouped.reportTo(own.emitter.keyObserver(), step.buildSide().other());
          partition = page.partition();
        }
        if (page.section() == UNGROUPED_KEYS) {
          ungrouped.accept(page.page());
        } else {
          page.forEach((none, counts) -> join.hits().add(counts));
        }
      }
      for (int shard = task.index();
          (long) shard * SHARD_ROWS < join.hits().size();
          shard += reducers) {
        join.finish(shard * SHARD_ROWS, endOfShard(shard, join.hits()));
        task.tick();
      }
      ungrouped.reportTo(own.emitter.keyObserver(), step.buildSide().other());
      own.finish();
    }
  }
}
