package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.Batches;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.SliceReader;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups rows. The mappers send partial results, so a key with half of the rows costs little. */
public record GroupLogic(Grouping grouping, int partitions, int reducers) implements TaskLogic {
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
            new GroupLogic(grouping, size.partitions(), size.reducers()))
        .shuffling(Batches.SCHEMA, size.reducers(), expansion);
  }

  /** Checks what only all the tasks together can know. */
  public static void check(Grouping grouping, TaskStats stats) {
    for (int column = 0; stats.find(new Order(column)).isPresent(); column++) {
      grouping.check(stats.find(new Order(column)).orElseThrow());
    }
  }

  @Override
  public void map(Task task, List<InputSlice> split) throws IOException {
    Grouper grouper = grouping.bind();
    Batches partials = task.batches(Side.LEFT, PARTIALS, partitions, reducers);
    Batches marks = task.batches(Side.LEFT, MARKS, partitions, reducers);
    GroupTable table =
        new GroupTable(
            grouper,
            Math.min(MOST_MAPPER_BYTES, task.spill().budget() / 3),
            (key, partial) -> partials.add(partitionOf(key), key, partial));
    KeyedSink newMarks = markSender(marks);
    RowSink result = task.outputs().result();
    long passed = 0;
    for (InputSlice inputSlice : split) {
      SliceReader rows = task.open(inputSlice);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        ByteSlice key = grouper.key(row);
        if (key == null) {
          passed++;
          result.accept(row.bytes());
        } else {
          grouper.marks(row, key, newMarks);
          table.add(key, row);
        }
      }
    }
    table.flush();
    partials.flush();
    marks.flush();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, passed);
    for (int column = 0; column < grouper.orders().size(); column++) {
      task.stats().add(new Order(column), grouper.orders().get(column));
    }
  }

  private int partitionOf(ByteSlice key) {
    return Hashes.among(Hashes.of(key), partitions);
  }

  /** Sends a mark to its group's partition, unless it has been sent lately. */
  private KeyedSink markSender(Batches marks) {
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
  public void reduce(Task task, ShuffleReader input) throws IOException {
    GroupMerger merger = new GroupMerger(grouping.bind(), task.spill(), task.outputs().result());
    if (grouping.isGlobal()) {
      merger.startGlobalGroup();
    }
    int partition = task.index();
    while (input.next()) {
      Batches.Batch batch = Batches.Batch.read(input);
      if (batch.partition() != partition) {
        merger.finishPartition();
        partition = batch.partition();
      }
      batch.forEach(batch.section() == MARKS ? merger::mark : merger::merge);
    }
    merger.finishPartition();
    task.stats().count(TaskStats.Common.ROWS_TAKEN_IN, merger.rows());
  }
}
