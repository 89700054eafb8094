package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a join's result is made of the payloads of its sides. It travels to the tasks serialized. */
public interface ResultRows extends Serializable {
  /** At work, for one thread. */
  interface Builder {
    /** Writes what becomes of a pair, or of a row whose partner is null. */
    void emit(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException;

    /** Hands over whatever it has counted. */
    default void finish(TaskStats stats) {}
  }

  Builder bind(JoinSpec spec, RowSink result);

  /** The command for which no key may repeat in a table, null keys included; empty if keys may. */
  default Optional<String> needsUniqueKeysFor() {
    return Optional.empty();
  }
}
