package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Batches;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Serial;
import io.github.avrojoin.job.Shuffled;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.UnionRows;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.BloomFilter;
import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.BucketJoin;
import io.github.avrojoin.match.Extractor;
import io.github.avrojoin.match.HotKeys;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.KeyedSink;
import io.github.avrojoin.match.SortedJoin;
import io.github.avrojoin.match.StrayKeys;
import io.github.avrojoin.plan.StepPlan;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in batches by hash bucket, and joins each bucket on its own. After the ordinary
 * buckets, each reducer has one for hot keys: their streamed rows are dealt out in turn, and their
 * partners are copied to all. In key order, rows travel one by one instead, and Hadoop sorts them.
 *
 * @param filtered whether the first side file is a Bloom filter of the built side's keys
 */
public record RepartitionWork(
    JoinRules rules, Side built, StepPlan.Shuffling plan, boolean filtered) implements Work {
  private static final int BUILT = 0;
  private static final int STREAMED = 1;
  private static final int STRAY_KEYS = 2;

  public Schema shuffledValue() {
    return plan.keyOrder()
        ? UnionRows.schema(rules.left().payload(), rules.right().payload())
        : Batches.SCHEMA;
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    if (split.isEmpty()) {
      return;
    }
    Side side = split.get(0).input().side();
    int buckets = plan.buckets();
    int reducers = plan.reducers();
    Batches rows =
        task.batches(side, side == built ? BUILT : STREAMED, buckets + reducers, reducers);
    Batches strays = task.batches(side, STRAY_KEYS, buckets, reducers);
    StepTask step =
        new StepTask(
            task,
            rules,
            HotKeys.NONE,
            task.outputs().result(),
            any -> (key, none) -> strays.add(Hashes.among(Hashes.of(key), buckets), key, none));
    BloomFilter filter =
        filtered && side != built
            ? task.shared(
                "bloom",
                BloomFilter.class,
                () -> Serial.read(task.openSideFile(0), BloomFilter.class, task.conf()))
            : null;
    HotKeys hot = new HotKeys(plan.hotKeys());
    // Each task starts each key at the first reducer. So that one sees a streamed row if there is
    // any, and can
    // account for the partners alone; and a second attempt deals exactly as the first did.
    int[] turns = new int[plan.hotKeys().size()];
    Extractor extractor = step.extractor(side);
    KeyedSink route =
        (key, row) -> {
          long hash = Hashes.of(extractor.equalPart());
          int hotKey = hot.find(key);
          if (filter != null && !filter.mayHold(hash)) {
            step.outcomes.stray(side, key, row);
          } else if (hotKey < 0) {
            rows.add(Hashes.among(hash, buckets), key, row);
          } else if (side != built) {
            rows.add(buckets + turns[hotKey], key, row);
            turns[hotKey] = (turns[hotKey] + 1) % reducers;
          } else {
            for (int reducer = 0; reducer < reducers; reducer++) {
              rows.add(buckets + reducer, key, row);
            }
          }
        };
    KeyedSink sender =
        plan.keyOrder() ? UnionRows.sender(task.shuffle(), side, task.index()) : route;
    for (Piece piece : split) {
      step.read(piece, sender);
    }
    rows.flush();
    strays.flush();
    step.finish();
  }

  @Override
  public void reduce(Task task, Shuffled input) throws IOException {
    StrayKeys strays = new StrayKeys(task.spill().shared(4));
    StepTask step =
        new StepTask(
            task, rules, new HotKeys(plan.hotKeys()), task.outputs().result(), any -> strays);
    long rows =
        plan.keyOrder() ? joinSorted(input, step, task) : joinBatches(input, step, strays, task);
    task.notes().count(new JoinCounters.ReducerRows(rules.step(), task.index()), rows);
    step.finish();
  }

  private long joinSorted(Shuffled input, StepTask step, Task task) throws IOException {
    try (SortedJoin join = SortedJoin.of(built, step.outcomes, task.spill())) {
      long rows = UnionRows.receive(input, join::accept);
      join.finish();
      return rows;
    }
  }

  private long joinBatches(Shuffled input, StepTask step, StrayKeys strays, Task task)
      throws IOException {
    BucketJoin join = null;
    int bucket = -1;
    long rows = 0;
    while (input.next()) {
      Batches.Batch batch = Batches.Batch.read(input);
      if (join == null || batch.bucket() != bucket) {
        finish(join, strays, step);
        bucket = batch.bucket();
        step.outcomes.setCopies(built, bucket > plan.buckets());
        join = new BucketJoin(built, step.outcomes, task.spill());
      }
      if (batch.section() == STRAY_KEYS) {
        batch.forEach(strays);
      } else {
        join.accept(batch.side(), batch.page(), batch.rows());
        rows += batch.rows();
      }
    }
    finish(join, strays, step);
    return rows;
  }

  private void finish(@Nullable BucketJoin join, StrayKeys strays, StepTask step)
      throws IOException {
    if (join != null) {
      join.finish();
      strays.reportTo(step.outcomes, built.other());
    }
  }
}
