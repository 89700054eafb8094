package io.github.avrojoin.mapreduce.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * The slices that one map task reads. It carries its own URIs, since commas and colons break
 * Hadoop's lists of paths.
 */
public final class TableSplit extends InputSplit implements Writable {
  /** Its place in the order of the input. Hadoop numbers the tasks by length instead. */
  private int index;

  private byte[] serialized = {};
  private long length;
  private String[] hosts = {};
  final AtomicLong bytesRead = new AtomicLong();

  /** For Hadoop. */
  public TableSplit() {}

  public TableSplit(int index, List<InputSlice> inputSlices, String[] hosts, SharedValues shared)
      throws IOException {
    this.index = index;
    this.hosts = hosts;
    serialized = shared.serialize(inputSlices);
    length = inputSlices.stream().mapToLong(inputSlice -> inputSlice.slice().length()).sum();
  }

  Split resolve(Object[] sharedValues, Configuration conf) throws IOException {
    return new Split(index, SharedValues.deserialize(serialized, sharedValues, conf));
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(index);
    out.writeLong(length);
    out.writeInt(serialized.length);
    out.write(serialized);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    index = in.readInt();
    length = in.readLong();
    serialized = new byte[in.readInt()];
    in.readFully(serialized);
  }
}
