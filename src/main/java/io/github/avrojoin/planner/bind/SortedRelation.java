package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.planner.logical.Stage;
import java.util.List;

/** Rows in order, or the first of them. It has the input's first so many columns. */
record SortedRelation(Relation input, Stage.Order order, int shown) implements RowSubset {

  @Override
  public List<ResolvedColumn> columns() {
    return input.columns().subList(0, shown);
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read = Relation.needed(wanted, order.columns().stream().map(OrderColumn::field));
    Stage rows = input.reading(read);
    List<OrderColumn> moved =
        order.columns().stream().map(column -> column.moved(Relation.within(read))).toList();
    return Relation.picking(
        wanted,
        new Stage.Sort(
            rows,
            new Stage.Order(moved, moved.isEmpty() && rows.asTable().isPresent(), order.limit())),
        read);
  }
}
