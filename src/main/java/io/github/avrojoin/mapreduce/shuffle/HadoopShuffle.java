package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.SortedCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Hadoop's shuffle as a transport. A record's key is its reducer's number, then the bytes that
 * order it there.
 */
public final class HadoopShuffle {
  private HadoopShuffle() {}

  public static ShuffleWriter.Transport sending(
      TaskInputOutputContext<?, ?, BytesWritable, AvroValue<ByteSlice>> context) {
    ByteBuilder key = new ByteBuilder();
    BytesWritable writableKey = new BytesWritable();
    AvroValue<ByteSlice> wrapper = new AvroValue<>();
    return (reducer, order, value) -> {
      key.clear();
      key.addBigEndian(reducer, Integer.BYTES);
      order.copyTo(key);
      writableKey.set(key.array(), 0, key.length());
      wrapper.datum(value);
      try {
        context.write(writableKey, wrapper);
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    };
  }

  public static SortedCursor receiving(
      ReduceContext<BytesWritable, AvroValue<ByteSlice>, ?, ?> context) {
    return new SortedCursor() {
      private final ByteSlice order = new ByteSlice();
      private final ByteSlice value = new ByteSlice();

      @Override
      public boolean next() throws IOException {
        try {
          if (!context.nextKeyValue()) {
            return false;
          }
          order.set(
              context.getCurrentKey().getBytes(),
              Integer.BYTES,
              context.getCurrentKey().getLength());
          value.set(context.getCurrentValue().datum());
          return true;
        } catch (InterruptedException e) {
          throw interrupted(e);
        }
      }

      @Override
      public ByteSlice key() {
        return order;
      }

      @Override
      public ByteSlice row() {
        return value;
      }
    };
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
