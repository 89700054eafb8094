package io.github.avrojoin.data.batch;

import java.io.IOException;

/** Takes batches of rows. */
@FunctionalInterface
public interface BatchSink {
  void accept(Batch rows) throws IOException;
}
