package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.zip.CRC32C;

/**
 * What one task has sent and received. Hadoop checks each file of the shuffle, but not that it is
 * the right one.
 */
public final class ShuffleTotals {
  private final CRC32C crc = new CRC32C();
  private long bytesSent;
  private long balance;

  void sent(int reducer, ByteSlice order, ByteSlice value) {
    bytesSent += (long) Integer.BYTES + order.length() + value.length();
    balance += checksum(reducer, order, value);
  }

  void received(int reducer, ByteSlice order, ByteSlice value) {
    balance -= checksum(reducer, order, value);
  }

  private long checksum(int reducer, ByteSlice order, ByteSlice value) {
    crc.reset();
    crc.update(order.array, order.from, order.length());
    crc.update(value.array, value.from, value.length());
    return Hashes.mix(((reducer + 1L) << 32) + crc.getValue());
  }

  public long bytesSent() {
    return bytesSent;
  }

  /** The checksums of the records sent, less those received. Over a job's tasks it is zero. */
  public long balance() {
    return balance;
  }
}
