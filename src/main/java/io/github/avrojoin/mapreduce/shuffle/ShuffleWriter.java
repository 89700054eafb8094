package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;

/** The mappers' end of the shuffle. */
public final class ShuffleWriter {
  /** Carries records to the reducers, each of which gets its own sorted by their order. */
  @FunctionalInterface
  public interface Transport {
    void send(int reducer, ByteSlice order, ByteSlice value) throws IOException;
  }

  private final Transport transport;
  private final ShuffleTotals totals;

  public ShuffleWriter(Transport transport, ShuffleTotals totals) {
    this.transport = transport;
    this.totals = totals;
  }

  /** Sends a value that is already encoded in the job's shuffle schema. */
  void send(int reducer, ByteSlice order, ByteSlice value) throws IOException {
    totals.sent(reducer, order, value);
    transport.send(reducer, order, value);
  }
}
