package io.github.avrojoin.strategy;

import io.github.avrojoin.format.Bucket;
import io.github.avrojoin.job.Batches;
import io.github.avrojoin.job.Capacity;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Shuffled;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.KeyEncoder;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Sorter;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.table.SourceTable;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Writes a table as sorted buckets, one file for each, even an empty one.
 *
 * @param fields the positions of the key's columns
 */
public record BucketWork(Schema rows, List<Integer> fields, int buckets, int reducers)
    implements Work {
  /** Compressed Avro and text both grow or shrink to about this when encoded with their keys. */
  private static final double TYPICAL_EXPANSION = 2.5;

  public static JobRequest request(
      SourceTable table, List<Integer> fields, int buckets, Capacity capacity) {
    int reducers =
        Math.min(buckets, capacity.reducersFor((long) (table.bytes() * TYPICAL_EXPANSION)));
    return new JobRequest(
            "sort " + table.name() + " into buckets",
            new BucketWork(table.scan().output(), fields, buckets, reducers))
        .shuffling(Batches.SCHEMA, reducers, TYPICAL_EXPANSION);
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    Batches batches = task.batches(Side.LEFT, 0, buckets, reducers);
    KeyEncoder keys = new KeyEncoder(rows, KeySpec.exact(fields));
    for (Piece piece : split) {
      Rows input = task.open(piece);
      for (Row row = input.next(); row != null; row = input.next()) {
        keys.encode(row);
        batches.add(Hashes.storedBucket(keys.key(), buckets), keys.key(), row.bytes());
      }
    }
    batches.flush();
  }

  @Override
  public void reduce(Task task, Shuffled input) throws IOException {
    List<String> names = fields.stream().map(field -> rows.getFields().get(field).name()).toList();
    Sorter sorter = new Sorter(task.spill());
    RowSink result = task.outputs().result();
    Batches.Batch batch = input.next() ? Batches.Batch.read(input) : null;
    for (int bucket = task.index(); bucket < buckets; bucket += reducers) {
      for (;
          batch != null && batch.bucket() == bucket;
          batch = input.next() ? Batches.Batch.read(input) : null) {
        batch.forEach(sorter);
      }
      task.outputs().startBucket(new Bucket(names, buckets, bucket));
      sorter.drainTo((key, row) -> result.accept(row));
    }
  }
}
