package io.github.avrojoin.planner.bind;

import io.github.avrojoin.operator.stats.InputId;
import java.util.List;
import java.util.Set;

/** Some of the rows of an input, under its name and with its columns. */
interface RowSubset extends Relation {
  Relation input();

  @Override
  default String name() {
    return input().name();
  }

  @Override
  default List<InputId> sidesWith(Set<Integer> positions) {
    return input().sidesWith(positions);
  }

  @Override
  default List<ResolvedColumn> columns() {
    return input().columns();
  }
}
