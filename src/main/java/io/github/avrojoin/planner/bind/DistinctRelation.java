package io.github.avrojoin.planner.bind;

import io.github.avrojoin.operator.group.Totals;
import io.github.avrojoin.planner.logical.Stage;
import java.util.List;

/** One of each equal row. {@code supersedes} is as {@link Stage.GroupByKey} has it. */
record DistinctRelation(Relation input, boolean supersedes) implements RowSubset {

  @Override
  public Stage stage(List<Pick> wanted) {
    Stage rows = input.reading(all());
    return Relation.picking(
        wanted, new Stage.GroupByKey(rows, Totals.distinct(rows.schema()), supersedes), all());
  }
}
