package io.github.avrojoin.task;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * The slices that one map task reads. It carries its own URIs, since commas and colons break
 * Hadoop's lists of paths.
 */
public final class TableSplit extends InputSplit implements Writable {
  private byte[] serialized = {};
  private long length;
  private long rank;
  private String[] hosts = {};
  volatile long bytesRead;

  /** For Hadoop. */
  public TableSplit() {}

  public TableSplit(List<InputSlice> inputSlices, String[] hosts, long rank) throws IOException {
    this.rank = rank;
    this.hosts = hosts;
    serialized = JavaSerialization.toBytes(inputSlices.toArray(InputSlice[]::new));
    length = inputSlices.stream().mapToLong(inputSlice -> inputSlice.slice().length()).sum();
  }

  List<InputSlice> inputSlices(Configuration conf) throws IOException {
    return List.of(
        JavaSerialization.read(new ByteArrayInputStream(serialized), InputSlice[].class, conf));
  }

  /**
   * Hadoop numbers the tasks by this, the longest first. A rank in its place keeps the part files
   * in the order of the input.
   */
  @Override
  public long getLength() {
    return rank > 0 ? rank : length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(length);
    out.writeInt(serialized.length);
    out.write(serialized);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    length = in.readLong();
    serialized = new byte[in.readInt()];
    in.readFully(serialized);
  }
}
