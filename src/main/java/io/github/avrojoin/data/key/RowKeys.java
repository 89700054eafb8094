package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import org.apache.avro.Schema;

/** The key of one encoded row at a time. */
public final class RowKeys {
  private final KeyEncoder encoder;
  private final RowBatcher batcher;
  private final ByteSlice key = new ByteSlice();

  public RowKeys(Schema record, KeySpec spec) {
    encoder = new KeyEncoder(record, spec);
    batcher = new RowBatcher(record, 1);
  }

  public boolean encode(Row row) {
    batcher.add(row.bytes());
    Keys keys = encoder.encode(batcher.take());
    keys.key(0, key);
    return keys.canMatch(0);
  }

  public ByteSlice key() {
    return key;
  }
}
