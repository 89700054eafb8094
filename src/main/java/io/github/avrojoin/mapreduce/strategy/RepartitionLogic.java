package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.BloomFilter;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.shuffle.UnionRows;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.HotKeys;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.PartitionJoin;
import io.github.avrojoin.operator.match.SortedJoin;
import io.github.avrojoin.operator.match.UngroupedKeys;
import io.github.avrojoin.planner.physical.StepPlan;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in pages by hash partition, and joins each partition on its own. After the ordinary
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
        : PageSender.schema();
  }

  @Override
  public void map(Task task) throws IOException {
    PageSender ungrouped =
        task.sender(buildSide.other(), UNGROUPED_KEYS, plan.partitions(), plan.reducers());
    JoinOperator operator =
        new JoinOperator(
            task,
            spec,
            HotKeys.NONE,
            task.outputs().result(),
            any -> RepeatsLogic.sending(ungrouped, 0, plan.partitions()));
    Router router = null;
    while (task.nextSplit() && !task.slices().isEmpty()) {
      Side side = task.slices().get(0).input().side();
      if (plan.keyOrder()) {
        task.scanSplit(
            operator.encoding(
                side,
                new RowEncoder(spec.side(side).payload())::encode,
                UnionRows.sender(task.shuffle(), side, task.index())));
        continue;
      }
      if (router == null || router.side != side) {
        if (router != null) {
          router.pages.flush();
        }
        router = new Router(this, side, task, operator);
      }
      task.scanSplit(router);
    }
    if (router != null) {
      router.pages.flush();
    }
    ungrouped.flush();
    operator.finish();
  }

  /**
   * Sends the rows of one side to their partitions, but those that are known to have no partner.
   */
  private static final class Router implements BatchSink {
    final Side side;
    final PageSender pages;
    private final StepPlan.Shuffling plan;
    private final boolean builds;
    private final JoinOperator operator;
    private final @Nullable BloomFilter filter;
    private final HotKeys hot;

    /**
     * Each task starts each key at the first reducer. So that one sees a probe row if there is any,
     * and can account for the partners alone; and a second attempt deals exactly as the first did.
     */
    private final int[] turns;

    private final Selection unmatched = new Selection();
    private final ByteSlice key = new ByteSlice();
    private final ByteSlice row = new ByteSlice();

    Router(RepartitionLogic logic, Side side, Task task, JoinOperator operator) throws IOException {
      this.side = side;
      this.operator = operator;
      plan = logic.plan;
      builds = side == logic.buildSide;
      pages =
          task.sender(
              side, builds ? BUILD : PROBE, plan.partitions() + plan.reducers(), plan.reducers());
      filter =
          logic.filtered && !builds
              ? task.shared(
                  "bloom",
                  BloomFilter.class,
                  () ->
                      JavaSerialization.read(task.openSideFile(0), BloomFilter.class, task.conf()))
              : null;
      hot = new HotKeys(plan.hotKeys());
      turns = new int[plan.hotKeys().size()];
    }

    @Override
    public void accept(Batch rows) throws IOException {
      KeyExtractor extractor = operator.extractor(side);
      Keys keys = extractor.keys(rows);
      long[] hashes = keys.hashes();
      Flat payloads = extractor.encodedPayloads(rows);
      unmatched.reset(0);
      for (int i = 0; i < rows.size(); i++) {
        if (keys.canMatch(i) && (filter == null || filter.mayHold(hashes[i]))) {
          route(hashes[i], keys.key(i, key), payloads.get(i, row));
        } else {
          unmatched.add(i);
        }
      }
      operator.emitter.unmatched(side, keys, extractor.payloads(rows), unmatched);
    }

    private void route(long hash, ByteSlice rowKey, ByteSlice payload) throws IOException {
      int hotKey = hot.find(rowKey);
      if (hotKey < 0) {
        pages.add(Hashes.among(hash, plan.partitions()), rowKey, payload);
      } else if (!builds) {
        pages.add(plan.partitions() + turns[hotKey], rowKey, payload);
        turns[hotKey] = (turns[hotKey] + 1) % plan.reducers();
      } else {
        for (int reducer = 0; reducer < plan.reducers(); reducer++) {
          pages.add(plan.partitions() + reducer, rowKey, payload);
        }
      }
    }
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
            : joinPages(input, operator, ungrouped, task);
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

  private long joinPages(
      ShuffleReader input, JoinOperator operator, UngroupedKeys ungrouped, Task task)
      throws IOException {
    PartitionJoin join = new PartitionJoin(buildSide, operator.emitter, task.spill());
    long rows = 0;
    for (ShuffledPage page = ShuffledPage.next(input); page != null; ) {
      int partition = page.partition();
      operator.emitter.setCopies(buildSide, partition > plan.partitions());
      for (; page != null && page.partition() == partition; page = ShuffledPage.next(input)) {
        if (page.section() == UNGROUPED_KEYS) {
          ungrouped.accept(page.page());
        } else {
          join.accept(page.side(), page.page());
          rows += page.page().rows();
        }
      }
      join.finish();
      ungrouped.reportTo(operator.emitter.keyObserver(), buildSide.other());
    }
    return rows;
  }
}
