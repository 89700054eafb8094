package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;

/** Takes rows with their keys. Both are valid only during the call, and are left as they are. */
@FunctionalInterface
public interface KeyedSink {
  void accept(ByteSlice key, ByteSlice row) throws IOException;

  /** Takes some rows of a batch. */
  default void acceptAll(Flat keys, Flat rows, Selection selected) throws IOException {
    ByteSlice key = new ByteSlice();
    ByteSlice row = new ByteSlice();
    for (int i = 0; i < selected.size(); i++) {
      accept(keys.get(selected.positions()[i], key), rows.get(selected.positions()[i], row));
    }
  }
}
