package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.FollowingLogic;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.operator.sort.FirstRows;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.sort.SortKeys;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.output.ResultPipe;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Sorts rows by ranges that were cut from a sample. A row's own bytes end its key, so ties come out
 * the same in every run, and a frequent value is spread over several ranges.
 *
 * @param bounds the last key of each range but the last
 */
public record SortLogic(Schema rows, Stage.Order order, List<Key> bounds, int reducers)
    implements FollowingLogic {
  private static final int LONGEST_BOUND = 200;
  private static final int LEAST_HELD_ROWS = 4096;

  /** One reducer sorts so much sooner than a sample is taken. */
  private static final long FEW_BYTES = 8 << 20;

  public static JobRequest request(SourceTable table, Stage.Order order, JobRunner runner)
      throws IOException {
    Schema rows = table.scan().output();
    if (order.limit() <= LEAST_HELD_ROWS) {
      return inOneRange(table.name(), rows, order);
    }
    SortKeys keys = keys(rows, order, () -> 0);
    List<Key> sample = new ArrayList<>();
    long[] sampledBytes = new long[1];
    KeyedSink sampler =
        (key, rowStart) -> {
          sampledBytes[0] += key.length() + 4L;
          sample.add(
              new Key(
                  new ByteSlice()
                      .set(key.array, key.from, key.from + Math.min(key.length(), LONGEST_BOUND))));
        };
    Sampler.Coverage coverage =
        Sampler.sample(
            table,
            Sampler.PLACES,
            runner.conf(),
            batch -> {
              try {
                keys.encode(batch, start -> false, sampler);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    long bytes = (long) (sampledBytes[0] * coverage.scale());
    // Only one reducer can count off a limit.
    ShuffleSize size = ShuffleSize.of(bytes, runner);
    int reducers = order.limit() < Long.MAX_VALUE ? 1 : size.reducers();
    Collections.sort(sample);
    List<Key> bounds =
        sample.isEmpty()
            ? List.of()
            : IntStream.range(1, size.partitions())
                .mapToObj(
                    range -> sample.get((int) ((long) range * sample.size() / size.partitions())))
                .toList();
    double kept =
        Math.min(
            1,
            order.limit() / (sample.size() * coverage.scale() / runner.capacity().slots() / 8 + 1));
    return new JobRequest(
            order.description() + " in " + table.name(),
            new SortLogic(rows, order, bounds, reducers))
        .shuffling(PageSender::schema, reducers, kept * bytes / (table.bytes() + 1.0));
  }

  /**
   * The job for rows that other jobs have yet to make; empty if it needs a sample of them, or their
   * order.
   */
  public static Optional<JobRequest> following(Stage input, Stage.Order order) {
    return !order.inInputOrder()
            && (order.limit() <= LEAST_HELD_ROWS || ShuffleSize.guess(input) <= FEW_BYTES)
        ? Optional.of(inOneRange(input.name(), input.schema(), order))
        : Optional.empty();
  }

  private static JobRequest inOneRange(String name, Schema rows, Stage.Order order) {
    return new JobRequest(
            order.description() + " in " + name, new SortLogic(rows, order, List.of(), 1))
        .shuffling(PageSender::schema, 1, 0);
  }

  private static SortKeys keys(Schema rows, Stage.Order order, IntSupplier split) {
    return new SortKeys(rows, order.columns(), order.inInputOrder() ? split : null);
  }

  @Override
  public ResultPipe.Inlet mapSide(Context context) {
    int perReducer = bounds.size() / reducers + 1;
    PageSender pages = context.sender(0, perReducer * reducers, reducers);
    KeyedSink sender =
        (key, rowStart) -> {
          int range = rangeOf(key);
          pages.add(range % perReducer * reducers + range / perReducer, key, rowStart);
        };
    SortKeys keys = keys(rows, order, context.split());
    FirstRows first =
        order.limit() < Long.MAX_VALUE
            ? new FirstRows(order.limit(), LEAST_HELD_ROWS, context.spill().shared(2))
            : null;
    return new ResultPipe.Inlet() {
      private long late;

      @Override
      public void accept(Batch batch) throws IOException {
        late +=
            first == null
                ? keys.encode(batch, start -> false, sender)
                : keys.encode(batch, first::isTooLate, first);
      }

      @Override
      public void finish() throws IOException {
        if (first != null) {
          first.drainTo(sender);
          context.stats().count(TaskStats.Common.ROWS_TAKEN_IN, late + first.dropped());
        }
        pages.flush();
      }
    };
  }

  private int rangeOf(ByteSlice key) {
    int before = 0;
    for (int notBefore = bounds.size(); before < notBefore; ) {
      int middle = (before + notBefore) >>> 1;
      if (bounds.get(middle).isBefore(key)) {
        before = middle + 1;
      } else {
        notBefore = middle;
      }
    }
    return before;
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    Sorter sorter = new Sorter(task.spill());
    BatchingSink result = task.outputs().resultRows();
    ByteSlice row = new ByteSlice();
    long[] taken = new long[1];
    KeyedSink writer =
        (key, rowStart) -> {
          if (taken[0]++ < order.limit()) {
            result.accept(SortKeys.rowOf(key, rowStart, row));
          }
        };
    ShuffledPage.byPartition(
        input, page -> page.forEach(sorter), partition -> sorter.drainTo(writer));
    result.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, taken[0]);
  }
}
