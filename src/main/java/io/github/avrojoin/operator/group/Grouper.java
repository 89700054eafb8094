package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.key.UntypedOrder;
import java.io.IOException;
import java.util.List;

/**
 * A grouping at work, for one table of groups. A group's row is what its accumulators give, one
 * after another.
 */
public abstract class Grouper {
  final Accumulator[] accumulators;

  Grouper(List<Accumulator> accumulators) {
    this.accumulators = accumulators.toArray(Accumulator[]::new);
  }

  /**
   * Finds the number of each row's group.
   *
   * @param ungrouped takes the rows that stay as they are
   * @return the other rows, for which {@code groups} has been filled
   */
  abstract Batch number(Batch rows, KeyNumbers numbers, int[] groups, BatchSink ungrouped)
      throws IOException;

  /** What the untyped values of each column that it orders by have been so far. */
  public List<UntypedOrder> orders() {
    return List.of();
  }

  /** One for which every row belongs to the group of some of its columns. */
  static Grouper by(GroupColumns columns, List<Accumulator> accumulators) {
    return new Grouper(accumulators) {
      @Override
      Batch number(Batch rows, KeyNumbers numbers, int[] groups, BatchSink ungrouped) {
        columns.number(rows, numbers, groups);
        return rows;
      }
    };
  }
}
