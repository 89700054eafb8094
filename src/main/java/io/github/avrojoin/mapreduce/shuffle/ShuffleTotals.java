package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.zip.CRC32C;
import org.apache.hadoop.io.BytesWritable;

/**
 * What one task has sent and received. Hadoop checks each file of the shuffle, but not that it is
 * the right one.
 */
public final class ShuffleTotals {
  private final CRC32C crc = new CRC32C();
  private long bytesSent;
  private long balance;

  void sent(BytesWritable key, ByteSlice value) {
    bytesSent += key.getLength() + (long) value.length();
    balance += checksum(key, value);
  }

  void received(BytesWritable key, ByteSlice value) {
    balance -= checksum(key, value);
  }

  private long checksum(BytesWritable key, ByteSlice value) {
    crc.reset();
    crc.update(key.getBytes(), 0, key.getLength());
    crc.update(value.array, value.from, value.length());
    return Hashes.mix(crc.getValue() + 1);
  }

  public long bytesSent() {
    return bytesSent;
  }

  /** The checksums of the records sent, less those received. Over a job's tasks it is zero. */
  public long balance() {
    return balance;
  }
}
