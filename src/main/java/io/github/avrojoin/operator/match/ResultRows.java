package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** How a join's result is made of the payloads of its sides. It travels to the tasks serialized. */
public interface ResultRows extends Serializable {
  /** At work, for one thread. */
  interface Builder {
    /** Writes what becomes of some pairs, and of rows whose partner is absent. */
    void emit(Pairs pairs) throws IOException;

    /** Hands over whatever it has counted. */
    default void finish(TaskStats stats) {}
  }

  /** Counts the rows that came folded into another of their key, which the join cannot see. */
  record Folded(int step, Side side, boolean matched) implements TaskStats.Counter {}

  Builder bind(JoinSpec spec, BatchSink result);

  /** The command for which no key may repeat in a table, null keys included; empty if keys may. */
  default Optional<String> needsUniqueKeysFor() {
    return Optional.empty();
  }
}
