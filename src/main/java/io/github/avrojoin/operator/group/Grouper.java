package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A grouping at work, for one thread. */
public interface Grouper {
  /** The row's key, valid until the next call; null for a row that stays as it is. */
  @Nullable ByteSlice key(Row row);

  Group newGroup();

  /**
   * Hands over a mark for each value of a row that is to be counted once in its group. A mark's key
   * is the group's followed by the value's, and {@link GroupMerger#mark} takes it.
   */
  default void marks(Row row, ByteSlice key, KeyedSink sink) throws IOException {}

  /** What the untyped values of each column that it orders by have been so far. */
  default List<UntypedOrder> orders() {
    return List.of();
  }
}
