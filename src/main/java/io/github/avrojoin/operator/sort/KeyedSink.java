package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;

/** Takes rows with their keys. Both are valid only during the call, and are left as they are. */
@FunctionalInterface
public interface KeyedSink {
  void accept(ByteSlice key, ByteSlice row) throws IOException;
}
