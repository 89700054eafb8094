package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.sort.FirstRows;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.Stage;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    implements TaskLogic {
  private static final int LONGEST_BOUND = 200;
  private static final int LEAST_HELD_ROWS = 4096;

  public static JobRequest request(SourceTable table, Stage.Order order, JobRunner runner)
      throws IOException {
    Schema rows = table.scan().output();
    SortKeys keys = new SortKeys(rows, order, () -> 0);
    RowEncoder encoder = new RowEncoder(rows);
    List<Key> sample = new ArrayList<>();
    long[] sampledBytes = new long[1];
    Sampler.Coverage coverage =
        Sampler.sample(
            table,
            Sampler.PLACES,
            runner.conf(),
            batch ->
                encoder.forEach(
                    batch,
                    row -> {
                      ByteSlice key = keys.of(row);
                      sampledBytes[0] += key.length() + 4L;
                      sample.add(
                          new Key(
                              key.take(Math.min(key.length(), LONGEST_BOUND), new ByteSlice())));
                    }));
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

  /** Makes the key of each row, which ends in the row. */
  private static final class SortKeys {
    private final OrderEncoder encoder;
    private final boolean inInputOrder;
    private final IntSupplier split;
    private final ByteBuilder key = new ByteBuilder();
    private final ByteSlice view = new ByteSlice();
    private final ByteBuilder rowStart = new ByteBuilder();
    private long position;

    SortKeys(Schema rows, Stage.Order order, IntSupplier split) {
      encoder = new OrderEncoder(rows, order.columns(), "sort-by");
      inInputOrder = order.inInputOrder();
      this.split = split;
    }

    ByteSlice of(Row row) {
      key.clear();
      encoder.encode(row, key);
      if (inInputOrder) {
        key.addBigEndian(split.getAsInt(), Integer.BYTES);
        key.addBigEndian(position++, Long.BYTES);
      }
      rowStart.clear();
      rowStart.addLong(key.length());
      row.bytes().copyTo(key);
      return view.set(key);
    }
  }

  @Override
  public void map(Task task) throws IOException {
    int perReducer = bounds.size() / reducers + 1;
    PageSender pages = task.sender(Side.LEFT, 0, perReducer * reducers, reducers);
    KeyedSink sender =
        (key, rowStart) -> {
          int range = rangeOf(key);
          pages.add(range % perReducer * reducers + range / perReducer, key, rowStart);
        };
    SortKeys keys = new SortKeys(rows, order, task::index);
    FirstRows first =
        order.limit() < Long.MAX_VALUE
            ? new FirstRows(order.limit(), LEAST_HELD_ROWS, task.spill().shared(2))
            : null;
    KeyedSink sink = first == null ? sender : first;
    RowEncoder encoder = new RowEncoder(rows);
    task.scan(
        batch ->
            encoder.forEach(
                batch,
                row -> {
                  sink.accept(keys.of(row), keys.rowStart.slice());
                }));
    if (first != null) {
      first.drainTo(sender);
      task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, first.dropped());
    }
    pages.flush();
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
            result.accept(row.set(key.array, key.from + row.set(rowStart).takeInt(), key.to));
          }
        };
    int partition = -1;
    for (ShuffledPage page = ShuffledPage.next(input);
        page != null;
        page = ShuffledPage.next(input)) {

      if (page.partition() != partition) {
        sorter.drainTo(writer);
        partition = page.partition();
      }
      page.forEach(sorter);
    }
    sorter.drainTo(writer);
    result.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, taken[0]);
  }
}
