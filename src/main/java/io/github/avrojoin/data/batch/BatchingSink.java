package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import java.io.IOException;
import org.apache.avro.Schema;

/** Passes encoded rows on in batches, for whatever comes after a sort, a spill or a shuffle. */
public final class BatchingSink implements RowSink {
  private final RowBatcher batcher;
  private final BatchSink next;

  public BatchingSink(Schema record, BatchSink next) {
    batcher = new RowBatcher(record);
    this.next = next;
  }

  @Override
  public void accept(ByteSlice row) throws IOException {
    batcher.add(row);
    if (batcher.isFull()) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (batcher.size() > 0) {
      next.accept(batcher.take());
    }
  }
}
