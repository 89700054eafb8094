package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.SortedCursor;
import java.io.IOException;

/** A reducer's end of the shuffle: a cursor over its records in order. */
public final class ShuffleReader {
  private final SortedCursor records;
  private final int reducer;
  private final ShuffleTotals totals;
  private final Runnable tick;

  public ShuffleReader(SortedCursor records, int reducer, ShuffleTotals totals, Runnable tick) {
    this.records = records;
    this.reducer = reducer;
    this.totals = totals;
    this.tick = tick;
  }

  public boolean next() throws IOException {
    tick.run();
    if (!records.next()) {
      return false;
    }
    totals.received(reducer, records.key(), records.row());
    return true;
  }

  /** The bytes that ordered the record, valid until the next. */
  ByteSlice order() {
    return new ByteSlice().set(records.key());
  }

  /** The encoded value, which is the caller's to keep. Its array has {@link Flat#SPARE_BYTES}. */
  ByteSlice value() {
    return new ByteSlice().set(records.row());
  }
}
