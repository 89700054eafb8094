package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.planner.physical.Capacity;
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
        .shuffling(PageSender::schema, reducers, ShuffleSize.TYPICAL_EXPANSION);
  }

  @Override
  public void map(Task task) throws IOException {
    PageSender pages = task.sender(Side.LEFT, 0, buckets, reducers);
    KeyEncoder keyEncoder = new KeyEncoder(rows, KeySpec.exact(fields));
    RowEncoder rowEncoder = new RowEncoder(rows);
    ByteSlice key = new ByteSlice();
    ByteSlice row = new ByteSlice();
    task.scan(
        batch -> {
          Keys keys = keyEncoder.encode(batch);
          Flat encoded = rowEncoder.encode(batch);
          for (int i = 0; i < batch.size(); i++) {
            pages.add(Hashes.storedBucket(keys.key(i, key), buckets), key, encoded.get(i, row));
          }
        });
    pages.flush();
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    List<String> names = fields.stream().map(field -> rows.getFields().get(field).name()).toList();
    Sorter sorter = new Sorter(task.spill());
    BatchingSink result = task.outputs().resultRows();
    ShuffledPage page = ShuffledPage.next(input);
    for (int bucket = task.index(); bucket < buckets; bucket += reducers) {
      for (; page != null && page.partition() == bucket; page = ShuffledPage.next(input)) {
        page.forEach(sorter);
      }
      task.outputs().startBucket(new Bucket(names, buckets, bucket));
      sorter.drainTo((key, row) -> result.accept(row));
      result.flush();
    }
  }
}
