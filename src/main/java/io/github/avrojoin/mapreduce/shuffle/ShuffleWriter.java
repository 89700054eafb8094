package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The mappers' end of the shuffle. A record's key is its reducer's number, then the bytes that
 * order it there.
 */
public final class ShuffleWriter {
  private final TaskInputOutputContext<?, ?, BytesWritable, AvroValue<ByteSlice>> context;
  private final ShuffleTotals totals;
  private final ByteBuilder key = new ByteBuilder();
  private final BytesWritable writableKey = new BytesWritable();
  private final AvroValue<ByteSlice> wrapper = new AvroValue<>();

  public ShuffleWriter(
      TaskInputOutputContext<?, ?, BytesWritable, AvroValue<ByteSlice>> context,
      ShuffleTotals totals) {
    this.context = context;
    this.totals = totals;
  }

  /** Sends a value that is already encoded in the job's shuffle schema. */
  void send(int reducer, ByteSlice order, ByteSlice value) throws IOException {
    key.clear();
    key.addBigEndian(reducer, Integer.BYTES);
    order.copyTo(key);
    writableKey.set(key.array(), 0, key.length());
    wrapper.datum(value);
    totals.sent(writableKey, value);
    try {
      context.write(writableKey, wrapper);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  public static IOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IOException("the task was interrupted", cause);
  }

  /** Reads the reducer's number off the key. */
  public static final class ByPrefix extends Partitioner<BytesWritable, AvroValue<ByteSlice>> {
    @Override
    public int getPartition(BytesWritable key, AvroValue<ByteSlice> value, int reducers) {
      return ByteBuffer.wrap(key.getBytes()).getInt();
    }
  }
}
