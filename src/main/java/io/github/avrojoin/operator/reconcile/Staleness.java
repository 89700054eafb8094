package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.TaskStats;

/** Tells a change that is older than its row, by the columns of the order that the base has. */
final class Staleness {
  private final Row base;
  private final Row change;
  private final OrderEncoder baseRanks;
  private final OrderEncoder changeRanks;
  private final ByteBuilder first = new ByteBuilder();
  private final ByteBuilder second = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice other = new ByteSlice();

  Staleness(UpsertRows upsert, JoinSpec spec) {
    base = new Row(spec.left().payload());
    change = new Row(spec.right().payload());
    baseRanks = new OrderEncoder(spec.left().payload(), upsert.baseOrder(), "order-by");
    changeRanks = new OrderEncoder(spec.right().payload(), upsert.changeOrder(), "order-by");
  }

  boolean isStale(ByteSlice given, ByteSlice stored) {
    first.clear();
    second.clear();
    baseRanks.encode(base.wrap(stored), first);
    changeRanks.encode(change.wrap(given), second);
    return value.set(first).compareWith(other.set(second)) < 0;
  }

  void finish(TaskStats stats) {
    for (int column = 0; column < baseRanks.orders().size(); column++) {
      stats.add(new UpsertRows.Order(column), baseRanks.orders().get(column));
      stats.add(new UpsertRows.Order(column), changeRanks.orders().get(column));
    }
  }
}
