package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.mapreduce.job.Capacity;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.shuffle.Batches;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.SliceReader;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Writes a table as sorted buckets, one file for each, even an empty one.
 *
 * @param fields the positions of the key's columns
 */
public record BucketLogic(Schema rows, List<Integer> fields, int buckets, int reducers)
    implements TaskLogic {

  public static JobRequest request(
      SourceTable table, List<Integer> fields, int buckets, Capacity capacity) {
    int reducers =
        Math.min(
            buckets, capacity.reducersFor((long) (table.bytes() * ShuffleSize.TYPICAL_EXPANSION)));
    return new JobRequest(
            "sort " + table.name() + " into buckets",
            new BucketLogic(table.scan().output(), fields, buckets, reducers))
        .shuffling(Batches.SCHEMA, reducers, ShuffleSize.TYPICAL_EXPANSION);
  }

  @Override
  public void map(Task task, List<InputSlice> split) throws IOException {
    Batches batches = task.batches(Side.LEFT, 0, buckets, reducers);
    KeyEncoder keys = new KeyEncoder(rows, KeySpec.exact(fields));
    for (InputSlice inputSlice : split) {
      SliceReader input = task.open(inputSlice);
      for (Row row = input.next(); row != null; row = input.next()) {
        keys.encode(row);
        batches.add(Hashes.storedBucket(keys.key(), buckets), keys.key(), row.bytes());
      }
    }
    batches.flush();
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    List<String> names = fields.stream().map(field -> rows.getFields().get(field).name()).toList();
    Sorter sorter = new Sorter(task.spill());
    RowSink result = task.outputs().result();
    Batches.Batch batch = input.next() ? Batches.Batch.read(input) : null;
    for (int bucket = task.index(); bucket < buckets; bucket += reducers) {
      for (;
          batch != null && batch.partition() == bucket;
          batch = input.next() ? Batches.Batch.read(input) : null) {
        batch.forEach(sorter);
      }
      task.outputs().startBucket(new Bucket(names, buckets, bucket));
      sorter.drainTo((key, row) -> result.accept(row));
    }
  }
}
