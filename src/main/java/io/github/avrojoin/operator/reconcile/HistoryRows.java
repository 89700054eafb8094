package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * Applies every change of each key to a type 2 dimension. The rows of both sides come {@link
 * Gathering gathered} by key.
 *
 * @param at when a change takes effect
 * @param tieOrder the columns that order the changes of one key and time, the last change first
 */
public record HistoryRows(
    UpsertRows upsert, Bound from, Bound to, Expression at, List<OrderColumn> tieOrder)
    implements ResultRows {
  /**
   * The column of the result in which versions start, or end.
   *
   * @param order of a record that has only this field
   */
  public record Bound(int field, OrderColumn order) implements Serializable {}

  /** The untyped times of both tables. */
  public enum Seen implements TaskStats.Statistic<UntypedOrder> {
    TIMES
  }

  @Override
  public Optional<String> needsUniqueKeysFor() {
    return upsert.needsUniqueKeysFor();
  }

  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    return new HistoryApplier(this, spec, result);
  }
}
