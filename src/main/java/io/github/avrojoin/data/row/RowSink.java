package io.github.avrojoin.data.row;

import java.io.IOException;

/** Takes encoded rows. A row's bytes are valid only during the call. */
@FunctionalInterface
public interface RowSink {
  void accept(ByteSlice row) throws IOException;
}
