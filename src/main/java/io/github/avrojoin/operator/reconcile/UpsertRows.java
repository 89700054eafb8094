package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.Absent;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the winning change of each key. The left payload is the whole row of the base.
 *
 * @param sources for each field of the result its position in a change, or -1
 * @param valueFormats how each field of a change is read if it is text
 * @param absent null if a value that a change leaves out must not matter
 * @param baseOrder the base's columns that tell a stale change; none if it lacks them
 * @param changeOrder the same columns of a change
 * @param computed the fields of the result that are not as the base stores them
 * @param deletesMissing whether a key of the base that has no change is deleted
 */
public record UpsertRows(
    List<Integer> sources,
    List<KeyPaths> keys,
    List<ValueFormat> valueFormats,
    Gaps gaps,
    @Nullable Absent absent,
    List<OrderColumn> baseOrder,
    List<OrderColumn> changeOrder,
    Set<Integer> computed,
    boolean deletesMissing)
    implements ResultRows {
  /** What a change that has won its key comes to. */
  public enum Outcome implements TaskStats.Counter {
    INSERTED,
    UPDATED,
    UNCHANGED,
    DELETED,
    STALE,
    ABSENT,
    /** Another change of a history has the same key and time, and wins. */
    SUPERSEDED
  }

  /** Counts the keys of the base that were deleted since no change has them. */
  public enum Missing implements TaskStats.Counter {
    KEYS
  }

  /** The untyped values of one column of the order, in both tables. */
  public record Order(int column) implements TaskStats.Statistic<UntypedOrder> {}

  /** Where a key lies in each payload: a position, then those within nested records. */
  public record KeyPaths(List<Integer> base, List<Integer> change) implements Serializable {}

  @Override
  public Optional<String> needsUniqueKeysFor() {
    return Optional.of("an upsert");
  }

  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    return new ChangeApplier(this, spec, result);
  }
}
