package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.ReduceContext;

/** A reducer's end of the shuffle: a cursor over its records in order. */
public final class ShuffleReader {
  private final ReduceContext<BytesWritable, AvroValue<ByteSlice>, ?, ?> context;
  private final ShuffleTotals totals;
  private final Runnable tick;
  private final ByteSlice order = new ByteSlice();

  public ShuffleReader(
      ReduceContext<BytesWritable, AvroValue<ByteSlice>, ?, ?> context,
      ShuffleTotals totals,
      Runnable tick) {
    this.context = context;
    this.totals = totals;
    this.tick = tick;
  }

  public boolean next() throws IOException {
    tick.run();
    try {
      if (!context.nextKeyValue()) {
        return false;
      }
      totals.received(context.getCurrentKey(), value());
      return true;
    } catch (InterruptedException e) {
      throw ShuffleWriter.interrupted(e);
    }
  }

  /** The bytes that ordered the record, valid until the next. */
  ByteSlice order() throws IOException {
    try {
      return order.set(
          context.getCurrentKey().getBytes(), Integer.BYTES, context.getCurrentKey().getLength());
    } catch (InterruptedException e) {
      throw ShuffleWriter.interrupted(e);
    }
  }

  /** The encoded value, which is the caller's to keep. */
  ByteSlice value() throws IOException {
    try {
      return context.getCurrentValue().datum();
    } catch (InterruptedException e) {
      throw ShuffleWriter.interrupted(e);
    }
  }
}
