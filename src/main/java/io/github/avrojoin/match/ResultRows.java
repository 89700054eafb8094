package io.github.avrojoin.match;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.RowSink;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How a join's result is made of the payloads of its sides. It travels to the tasks serialized. */
public interface ResultRows extends Serializable {
  /** At work, for one thread. */
  interface Builder {
    /** Writes what becomes of a pair, or of a row whose partner is null. */
    void emit(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException;
  }

  Builder bind(JoinSpec spec, RowSink result);
}
