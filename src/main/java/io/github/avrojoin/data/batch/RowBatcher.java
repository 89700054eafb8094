package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteSlice;
import org.apache.avro.Schema;

/** Collects copies of encoded rows until they make a batch. */
public final class RowBatcher {
  private final EncodedRows spans;
  private final Flat rows = new Flat();
  private final int capacity;
  private int size;

  public RowBatcher(Schema record) {
    this(record, Batch.rowsFor(record.getFields().size()));
  }

  public RowBatcher(Schema record, int capacity) {
    spans = new EncodedRows(record);
    this.capacity = capacity;
  }

  /** Adds a row, and gives its position. */
  public int add(ByteSlice row) {
    if (size == 0) {
      rows.reset(capacity, false);
    }
    rows.setBytes(size, row);
    return size++;
  }

  public int size() {
    return size;
  }

  public boolean isFull() {
    return size == capacity || (size > 0 && rows.ends[size - 1] > Batch.MOST_BYTES);
  }

  /** The rows so far, valid until the next is added. */
  public Batch take() {
    rows.truncate(size);
    size = 0;
    return spans.of(rows);
  }
}
