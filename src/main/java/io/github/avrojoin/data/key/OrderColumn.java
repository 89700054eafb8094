package io.github.avrojoin.data.key;

import java.io.Serializable;
import java.util.function.IntUnaryOperator;

/**
 * A column that rows are ordered by, with nulls last.
 *
 * @param name as it was typed
 * @param mixed whether it is untyped text that may hold anything, and has the {@link MixedOrder}
 */
public record OrderColumn(String name, KeyColumn column, boolean descending, boolean mixed)
    implements Serializable {
  /** The same column, for rows whose fields lie elsewhere. */
  public OrderColumn moved(IntUnaryOperator positions) {
    return new OrderColumn(name, column.at(positions.applyAsInt(field())), descending, mixed);
  }

  public int field() {
    return column.path().get(0);
  }
}
