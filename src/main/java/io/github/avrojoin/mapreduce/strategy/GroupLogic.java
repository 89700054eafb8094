package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.group.GroupMerger;
import io.github.avrojoin.operator.group.GroupTable;
import io.github.avrojoin.operator.group.Grouper;
import io.github.avrojoin.operator.group.Grouping;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Groups rows. The mappers send partial results, so a key with half of the rows costs little. */
public record GroupLogic(Schema input, Grouping grouping, int partitions, int reducers)
    implements TaskLogic {
  private static final int PARTIALS = 0;
  private static final int MARKS = 1;
  private static final long MOST_MAPPER_BYTES = 16 << 20;

  private record Order(int column) implements TaskStats.Statistic<UntypedOrder> {}

  public static JobRequest request(SourceTable table, Grouping grouping, JobRunner runner) {
    double expansion = ShuffleSize.expansion(table);
    ShuffleSize size =
        grouping.isGlobal()
            ? new ShuffleSize(1, 1)
            : ShuffleSize.of((long) (table.bytes() * expansion), runner);
    return new JobRequest(
            grouping.description() + " in " + table.name(),
            new GroupLogic(table.scan().output(), grouping, size.partitions(), size.reducers()))
        .shuffling(PageSender::schema, size.reducers(), expansion);
  }

  /** Checks what only all the tasks together can know. */
  public static void check(Grouping grouping, TaskStats stats) {
    for (int column = 0; stats.find(new Order(column)).isPresent(); column++) {
      grouping.check(stats.find(new Order(column)).orElseThrow());
    }
  }

  @Override
  public void map(Task task) throws IOException {
    Grouper grouper = grouping.bind();
    PageSender partials = task.sender(Side.LEFT, PARTIALS, partitions, reducers);
    PageSender marks = task.sender(Side.LEFT, MARKS, partitions, reducers);
    GroupTable table =
        new GroupTable(
            grouper,
            Math.min(MOST_MAPPER_BYTES, task.spill().budget() / 3),
            (key, partial) -> partials.add(partitionOf(key), key, partial));
    KeyedSink newMarks = markSender(marks);
    BatchingSink result = task.outputs().resultRows();
    long[] passed = new long[1];
    RowEncoder encoder = new RowEncoder(input);
    task.scan(
        batch ->
            encoder.forEach(
                batch,
                row -> {
                  ByteSlice key = grouper.key(row);
                  if (key == null) {
                    passed[0]++;
                    result.accept(row.bytes());
                  } else {
                    grouper.marks(row, key, newMarks);
                    table.add(key, row);
                  }
                }));
    result.flush();
    table.flush();
    partials.flush();
    marks.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, passed[0]);
    for (int column = 0; column < grouper.orders().size(); column++) {
      task.stats().add(new Order(column), grouper.orders().get(column));
    }
  }

  private int partitionOf(ByteSlice key) {
    return Hashes.among(Hashes.of(key), partitions);
  }

  /** Sends a mark to its group's partition, unless it has been sent lately. */
  private KeyedSink markSender(PageSender marks) {
    int longestKept = 256;
    @Nullable Key[] recent = new Key[4096];
    ByteSlice view = new ByteSlice();
    return (mark, place) -> {
      int slot = Hashes.among(Hashes.of(mark), recent.length);
      Key sent = recent[slot];
      if (sent == null || mark.compareWith(sent.slice()) != 0) {
        recent[slot] = mark.length() > longestKept ? null : new Key(mark);
        int keyLength = view.set(place).takeInt();
        marks.add(partitionOf(view.set(mark.array, mark.from, mark.from + keyLength)), mark, place);
      }
    };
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
      page.forEach(page.section() == MARKS ? merger::mark : merger::merge);
    }
    merger.finishPartition();
    result.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, merger.rows());
  }
}
