package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.FollowingLogic;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.operator.group.GroupCombiner;
import io.github.avrojoin.operator.group.GroupMerger;
import io.github.avrojoin.operator.group.Grouper;
import io.github.avrojoin.operator.group.Grouping;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.output.ResultPipe;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import org.apache.avro.Schema;

/** Groups rows. The mappers send partial results, so a key with half of the rows costs little. */
public record GroupLogic(Schema input, Grouping grouping, int partitions, int reducers)
    implements FollowingLogic {
  private static final int UNGROUPED = 0;
  private static final int PARTIALS = 1;
  private static final int MARKS = 2;
  private static final long MOST_MAPPER_BYTES = 16 << 20;

  private record Order(int column) implements TaskStats.Statistic<UntypedOrder> {}

  public static JobRequest request(SourceTable table, Grouping grouping, JobRunner runner) {
    double expansion = ShuffleSize.expansion(table);
    return request(
        table.name(),
        table.scan().output(),
        grouping,
        (long) (table.bytes() * expansion),
        expansion,
        runner);
  }

  /** The job for rows that other jobs have yet to make. */
  public static JobRequest following(Stage input, Grouping grouping, JobRunner runner) {
    return request(
        input.name(),
        input.schema(),
        grouping,
        ShuffleSize.guess(input),
        ShuffleSize.TYPICAL_EXPANSION,
        runner);
  }

  private static JobRequest request(
      String name, Schema rows, Grouping grouping, long bytes, double expansion, JobRunner runner) {
    ShuffleSize size = grouping.isGlobal() ? new ShuffleSize(1, 1) : ShuffleSize.of(bytes, runner);
    return new JobRequest(
            grouping.description() + " in " + name,
            new GroupLogic(rows, grouping, size.partitions(), size.reducers()))
        .shuffling(PageSender::schema, size.reducers(), expansion);
  }

  /** Checks what only all the tasks together can know. */
  public static void check(Grouping grouping, TaskStats stats) {
    for (int column = 0; stats.find(new Order(column)).isPresent(); column++) {
      grouping.check(stats.find(new Order(column)).orElseThrow());
    }
  }

  @Override
  public ResultPipe.Inlet mapSide(Context context) {
    Grouper grouper = grouping.bind();
    PageSender ungrouped = context.sender(UNGROUPED, reducers, reducers);
    PageSender partials = context.sender(PARTIALS, partitions, reducers);
    PageSender marks = context.sender(MARKS, partitions, reducers);
    RowEncoder encoder = new RowEncoder(input);
    ByteSlice noKey = new ByteSlice();
    ByteSlice view = new ByteSlice();
    GroupCombiner combiner =
        new GroupCombiner(
            grouper,
            Math.min(MOST_MAPPER_BYTES, context.spill().budget() / 3),
            new GroupCombiner.Receivers(
                (key, partial) -> partials.add(partitionOf(key), key, partial),
                (mark, place) ->
                    marks.add(partitionOf(GroupCombiner.groupOf(mark, place, view)), mark, place),
                rows -> {
                  Flat encoded = encoder.encode(rows);
                  for (int i = 0; i < rows.size(); i++) {
                    ungrouped.add(
                        Hashes.among(Hashes.of(encoded.get(i, view)), reducers), noKey, view);
                  }
                }));
    return new ResultPipe.Inlet() {
      @Override
      public void accept(Batch rows) throws IOException {
        combiner.accept(rows);
      }

      @Override
      public void finish() throws IOException {
        combiner.flush();
        ungrouped.flush();
        partials.flush();
        marks.flush();
        for (int column = 0; column < grouper.orders().size(); column++) {
          context.stats().add(new Order(column), grouper.orders().get(column));
        }
      }
    };
  }

  private int partitionOf(ByteSlice key) {
    return Hashes.among(Hashes.of(key), partitions);
  }

  @Override
  public void reduce(Task task, ShuffleReader shuffled) throws IOException {
    BatchingSink result = task.outputs().resultRows();
    GroupMerger merger = new GroupMerger(grouping.bind(), task.spill(), result);
    if (grouping.isGlobal()) {
      merger.startGlobalGroup();
    }
    int partition = task.index();
    for (ShuffledPage page = ShuffledPage.next(shuffled);
        page != null;
        page = ShuffledPage.next(shuffled)) {

      if (page.partition() != partition) {
        merger.finishPartition();
        partition = page.partition();
      }
      if (page.section() == UNGROUPED) {
        page.forEach((noKey, row) -> result.accept(row));
        task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, page.page().rows());
      } else {
        page.forEach(page.section() == MARKS ? merger::mark : merger::merge);
      }
    }
    merger.finishPartition();
    result.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, merger.rows());
  }
}
