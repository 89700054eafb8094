package io.github.avrojoin.storage.output;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/**
 * Takes the result of some jobs in place of files. Only tasks on the threads of this process can
 * reach it.
 */
public interface ResultPipe {
  /** Takes all the rows of one task. */
  interface Inlet extends BatchSink {
    /** Follows the last row. */
    void finish() throws IOException;
  }

  /** {@code spill} is the task's own. */
  Inlet open(Spill spill);
}
