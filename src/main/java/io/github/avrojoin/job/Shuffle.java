package io.github.avrojoin.job;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The mappers' end of the shuffle. A record's key is its reducer's number, then the bytes that
 * order it there.
 */
public final class Shuffle {
  /** The name of the count of bytes sent. */
  public static final String BYTES = "shuffled bytes";

  private final TaskInputOutputContext<?, ?, BytesWritable, AvroValue<Span>> context;
  private final Task task;
  private final Bytes key = new Bytes();
  private final BytesWritable writableKey = new BytesWritable();
  private final AvroValue<Span> wrapper = new AvroValue<>();

  Shuffle(TaskInputOutputContext<?, ?, BytesWritable, AvroValue<Span>> context, Task task) {
    this.context = context;
    this.task = task;
  }

  /** Sends a value that is already encoded in the job's shuffle schema. */
  public void send(int reducer, Span order, Span value) throws IOException {
    key.clear();
    key.addBigEndian(reducer, Integer.BYTES);
    order.copyTo(key);
    writableKey.set(key.array(), 0, key.length());
    wrapper.datum(value);
    task.notes().count(BYTES, key.length() + (long) value.length());
    task.shuffleBalance += checksum(writableKey, value);
    try {
      context.write(writableKey, wrapper);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Hadoop checks each file of the shuffle, but not that it is the right one. */
  static long checksum(BytesWritable key, Span value) {
    CRC32C crc = new CRC32C();
    crc.update(key.getBytes(), 0, key.getLength());
    crc.update(value.array, value.from, value.length());
    return Hashes.mix(crc.getValue() + 1);
  }

  static IOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IOException("the task was interrupted", cause);
  }

  /** Reads the reducer's number off the key. */
  public static final class ByPrefix extends Partitioner<BytesWritable, AvroValue<Span>> {
    @Override
    public int getPartition(BytesWritable key, AvroValue<Span> value, int reducers) {
      return ByteBuffer.wrap(key.getBytes()).getInt();
    }
  }
}
