package io.github.avrojoin.mapreduce.strategy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.SliceReader;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinEmitter;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.SortedJoin;
import io.github.avrojoin.operator.sort.SortedCursor;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.table.Buckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Merges the buckets of one task, and checks on the way that they are what their metadata says. */
record MergeLogic(JoinSpec spec, Side buildSide, int groups) implements TaskLogic {
  /** Equal keys lie in buckets of one group. */
  static int groupOf(DataFile bucket, int groups) {
    return requireNonNull(Buckets.bucketOf(bucket)).index() % groups;
  }

  @Override
  public void map(Task task) throws IOException {
    JoinOperator operator = JoinOperator.grouped(task, spec);
    try (SortedJoin join = SortedJoin.of(buildSide, operator.emitter, task.spill())) {
      while (task.nextSplit()) {
        Map<Integer, List<InputSlice>> byGroup =
            task.slices().stream()
                .collect(
                    groupingBy(
                        inputSlice -> groupOf(inputSlice.slice().file(), groups),
                        TreeMap::new,
                        toList()));
        for (List<InputSlice> group : byGroup.values()) {
          merge(
              cursor(task, group, buildSide, operator.emitter),
              cursor(task, group, buildSide.other(), operator.emitter),
              join);
        }
        operator.emitter.flush();
      }
    }
    operator.finish();
  }

  private void merge(SortedCursor first, SortedCursor second, SortedJoin join) throws IOException {
    boolean hasFirst = first.next();
    boolean hasSecond = second.next();
    while (hasFirst || hasSecond) {
      if (hasFirst && (!hasSecond || first.key().compareWith(second.key()) <= 0)) {
        join.accept(buildSide, first.key(), first.row());
        hasFirst = first.next();
      } else {
        join.accept(buildSide.other(), second.key(), second.row());
        hasSecond = second.next();
      }
    }
    join.finish();
  }

  private SortedCursor cursor(Task task, List<InputSlice> group, Side side, JoinEmitter emitter)
      throws IOException {
    List<SortedCursor> buckets = new ArrayList<>();
    for (InputSlice inputSlice : group) {
      if (inputSlice.input().side() == side) {
        buckets.add(
            new BucketCursor(task.open(inputSlice), inputSlice.slice().file(), side, emitter));
      }
    }
    return SortedCursor.merge(buckets);
  }

  private static final class BucketCursor implements SortedCursor {
    private final SliceReader rows;
    private final DataFile file;
    private final Bucket bucket;
    private final Side side;
    private final JoinEmitter emitter;
    private final KeyExtractor extractor;
    private final ByteBuilder previous = new ByteBuilder();
    private final ByteSlice previousView = new ByteSlice();
    private final ByteSlice key = new ByteSlice();
    private final ByteSlice payload = new ByteSlice();
    private Keys keys = new Keys();
    private Flat payloads = new Flat();
    private int next;

    BucketCursor(SliceReader rows, DataFile file, Side side, JoinEmitter emitter) {
      this.rows = rows;
      this.file = file;
      this.side = side;
      this.emitter = emitter;
      bucket = requireNonNull(Buckets.bucketOf(file));
      extractor = new KeyExtractor(emitter.spec().side(side));
    }

    @Override
    public boolean next() throws IOException {
      do {
        for (; next < keys.size(); next++) {
          if (keys.canMatch(next)) {
            check(keys.key(next, key));
            payloads.get(next++, payload);
            return true;
          }
        }
      } while (nextBatch());
      return false;
    }

    private boolean nextBatch() throws IOException {
      Batch batch = rows.next();
      if (batch == null) {
        return false;
      }
      keys = extractor.keys(batch);
      payloads = extractor.encodedPayloads(batch);
      next = 0;
      emitter.nullKeys(side, keys, extractor.payloads(batch));
      return true;
    }

    private void check(ByteSlice key) {
      int order = key.compareWith(previousView.set(previous));
      if (order == 0) {
        return;
      }
      if (order < 0 || Hashes.storedBucket(key, bucket.count()) != bucket.index()) {
        throw Problem.badData(
            Message.of(
                "{} is not the sorted bucket that its metadata says: the key {}{}.\n"
                    + "Write the table again with --bucket-by, or join it with --strategy"
                    + " repartition.",
                file.name(),
                Display.quote(emitter.spec().describe(key)),
                order < 0 ? " is out of order" : " belongs to another"));
      }
      previous.clear();
      key.copyTo(previous);
    }

    @Override
    public ByteSlice key() {
      return key;
    }

    @Override
    public ByteSlice row() {
      return payload;
    }
  }
}
