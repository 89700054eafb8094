package io.github.avrojoin.job;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * The pieces that one map task reads. It carries its own URIs, since commas and colons break
 * Hadoop's lists of paths.
 */
public final class TableSplit extends InputSplit implements Writable {
  private byte[] serialized = {};
  private long length;
  private long rank;
  private String[] hosts = {};
  public volatile long bytesRead;

  /** For Hadoop. */
  public TableSplit() {}

  public TableSplit(List<Piece> pieces, String[] hosts, long rank) throws IOException {
    this.rank = rank;
    this.hosts = hosts;
    serialized = Serial.toBytes(pieces.toArray(Piece[]::new));
    length = pieces.stream().mapToLong(piece -> piece.slice().length()).sum();
  }

  public List<Piece> pieces(Configuration conf) throws IOException {
    return List.of(Serial.read(new ByteArrayInputStream(serialized), Piece[].class, conf));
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
